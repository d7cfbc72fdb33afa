// What the program hands to the pages. It is not a stored format: a page carries its own script.

/** Null where the games do not define it. */
type Figure = number | null;
type Interval = [number, number] | null;
/** Wins, draws and losses. */
type Counts = [number, number, number];
/** Plies, and the games of that length. */
type Lengths = [number, number][];
/** Centipawns from White's view, the depth, and the plies to a forced win. */
type MoveScore = [number, number, number?];
type Content = Node | string | null | Content[];

type Side = "white" | "black";

interface BoardPiece {
  name: string;
  letter: string;
  royal: boolean;
  sides: Side[];
  /** It is known by its letters. */
  lettered: boolean;
  /** It has a figure that a chess player would not know. */
  fairy: boolean;
}

/** An SVG element: its tag, its attributes and its content. */
type Drawing = [string, Record<string, string>, ...(Drawing | string)[]];

interface Board {
  name: string;
  width: number;
  height: number;
  grid: "squares" | "rhombus" | "hexagon" | "lines";
  /** It is a cylinder. */
  wraps: boolean;
  /** By name: the file and the rank, from 0. */
  cells: Record<string, [number, number]>;
  /** The square with each number, from 1. */
  numbered: string[];
  /** Where only a king may stand, and where he wins. */
  thrones: string[];
  havens: string[];
  hands: boolean;
  /** What the neutral men are called, if there are any. */
  wall: string;
  /** Whether the number of men on the board can decide the game. */
  counts_men: boolean;
  checks_to_win: number;
  pieces: BoardPiece[];
  look: "figures" | "stones" | "discs" | "tiles" | "counters";
  surface: "chequered" | "plain" | "felt" | "points" | "hexagons";
  colours: Record<"light" | "middling" | "dark" | "frame" | "line" | "throne", string>;
  /** What lies under the cells, with White at the bottom. */
  backdrop: Drawing;
  /** By man, and "~" for the mark of promotion. A second one is for Black at the bottom. */
  drawings: Record<string, Drawing[] | undefined>;
}

interface DescribedPiece extends BoardPiece {
  betza: string;
  /** It moves as no piece of chess does. */
  unusual: boolean;
  words: string;
  diagram: string[];
}

interface Rules extends Board {
  description: string;
  pieces: DescribedPiece[];
  setups: string[];
  rules: string[];
}

/** A square goes by its name ("e4"), and a man is spelt as in a FEN ("N", "+p", "Q~", and "*" for a neutral one). */
interface Placement {
  men: Record<string, string>;
  hands: Record<string, number>;
  /** Those given by White and by Black, where they count. */
  checks?: number[];
}

/** What shows that a move was made. */
interface Traces {
  /** For each step: from where to where a man went, or the one square that it concerned, or none. */
  trail: string[][];
  /** Where men were taken, and none stands now. */
  taken: string[];
}

interface Replay {
  title: string;
  variant: number;
  setup: string;
  result: string;
  reason: string;
  fen: string;
  first_ply: number;
  opening_plies: number;
  start: Placement;
  /** SAN, what changes (a square that is left has the man ""), and the mover's score. */
  moves: [string, Partial<Placement>, MoveScore | null, Traces?][];
}

/** For White. All are null if an engine gave no score. */
interface Assessment {
  pawns: Figure;
  win_in_plies: Figure;
  proven_draw: boolean;
  white_points: Figure;
}

interface Fault {
  judgement: "inaccuracy" | "mistake" | "blunder";
  loss: number;
  /** What was better, and its score. */
  line: Replay["moves"];
  value: Assessment;
}

interface AnnotatedGame extends Replay {
  players: [string, string];
  occasion: string;
  /** What a lead of one pawn scores. */
  one_pawn: number;
  /** For the start, and then after each move that was judged. */
  remarks: { value: Assessment; comment: string; fault?: Fault }[];
}

interface AnnotationData {
  method: string;
  left_out: number;
  boards: Board[];
  games: AnnotatedGame[];
}

interface Elo {
  elo: Figure;
  error: Figure;
  elo_at_least: Figure;
  elo_at_most: Figure;
}

interface Rated extends Elo {
  score: Counts;
}

interface Scope {
  /** Groups count from 1; a player without games has 0. */
  standings: (Rated & { player: number; group: number })[];
  /** By player, within one variant: its score as Elo. */
  performances: Elo[];
  pairings: (Rated & { players: [number, number]; pentanomial: number[]; los: Figure })[];
  white: Counts;
  endings: { reason: string; result: string; games: number }[];
  lengths: Lengths;
}

interface Sprt {
  model: string;
  elo0: number;
  elo1: number;
  alpha: number;
  beta: number;
  pairs: number;
  llr: number;
  lower_bound: number;
  upper_bound: number;
  accepted: "H0" | "H1" | null;
  course: [number, number][];
}

interface TournamentData {
  name: string;
  description: string;
  format: string;
  limit: string;
  seed: string;
  planned_games: number;
  complete: boolean;
  warnings: string[];
  /** A sentence for each player that has one. */
  evaluators: string[];
  most_crossed: number;
  players: string[];
  boards: Board[];
  overall: Scope;
  variants: Scope[];
  sprt: Sprt | null;
  games: Replay[];
}

interface Disagreement {
  fen: string;
  turn: string;
  round: string;
  result: string;
  position: Placement;
  scores: [number, number];
  moves: [string, string];
  terms: Record<string, [Figure, Figure]>;
}

interface FieldData extends TournamentData {
  verdict: string;
  reading: string;
  variant_names: string[];
  /** The term that each player after the first lacks, if terms are compared. */
  terms: string[];
}

interface CompareData extends TournamentData {
  verdict: string;
  elo_interval: [Figure, Figure];
  reading: string;
  caption: string;
  disagreements: Disagreement[];
}

type Estimates<Key extends string> = Record<Key, Figure> & Record<`${Key}_interval`, Interval>;

interface Winner {
  wins: number;
  pieces: ({ name: string } & Estimates<"decides" | "finishes" | "moves">)[];
}

interface Decisions extends Estimates<"ply" | "share_of_length" | "from_the_start" | "leads_lost"> {
  lead_pawns: number;
  plies: Lengths;
  first: Winner;
  second: Winner;
}

interface RuleUse extends Estimates<"matters" | "needed" | "first_ply"> {
  name: string;
  description: string;
  compared_with: string;
  obstacle: string | null;
}

interface BalanceFigures extends Estimates<
  "first_player_score" | "draw_rate" | "mean_plies" | "branching" | "deeper_score" | "deeper_elo"
> {
  name: string;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  lengths: Lengths;
  endings: ({ reason: string; winner: string; games: number } & Estimates<"share">)[];
  pieces: ({ name: string } & Estimates<"played" | "offered" | "captures" | "active">)[];
  decisions: Decisions;
  rules: RuleUse[];
}

interface SetupBalance extends BalanceFigures {
  fen: string;
  position: Placement;
  forced_win_text: string;
  searched_move: string | null;
  first_moves: ({ move: string; games: number; stands_out: boolean } & Estimates<"first_player_score">)[];
}

interface VariantBalance extends BalanceFigures {
  description: string;
  verdict: string;
  remarks: string[];
  findings: string[];
  board: Rules;
  setups: SetupBalance[];
  replays: Replay[];
}

interface SweepVersion extends Estimates<"first_player_score" | "behind" | "draw_rate"> {
  variant: string;
  label: string;
  rank: number;
  may_be_fairest: boolean;
  same_as: string | null;
  games: number;
  mean_plies: Figure;
  /** An index into the boards and the starts. */
  board: number;
}

interface SweepData {
  method: string;
  verdict: string;
  remarks: string[];
  games: number;
  decided: boolean;
  versions: SweepVersion[];
  refused: { label: string; cause: string }[];
  boards: Rules[];
  starts: Placement[];
  replays: Replay[];
}

interface TableTally {
  won: number;
  drawn: number;
  lost: number;
  longest_plies: number | null;
}

interface TablesData {
  tables: { men: string; white_to_move: TableTally; black_to_move: TableTally }[];
  boards: Board[];
  replays: Replay[];
}

interface BalanceData {
  method: string;
  variants: VariantBalance[];
}

interface TrainingData {
  verdict: string;
  player: string;
  positions: number;
  piece_values: Record<string, number>;
  piece_value_unit: string;
  improved: boolean;
  evaluator: string;
  network: boolean;
  elo_gain: number;
  elo_error: number;
  test: Record<"wins" | "draws" | "losses" | "counted_games", number>;
  rounds: (Record<"seconds" | "positions" | "units" | "games" | "elo" | "elo_error", number> &
    Record<"network" | "accepted", boolean>)[];
  board: Board;
  maps: { name: string; side: string; squares: Record<string, number | "?" | undefined> }[];
}
