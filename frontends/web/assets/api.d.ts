// What the page and the server say to each other (../api.cpp and ../views.cpp). It is internal, and may change.
// Boards and men are as in lab/report/assets/data.d.ts.
declare namespace Api {
  type VariantChoice = { name: string } | { text: string };

  interface Problem {
    line: number;
    path: string;
    message: string;
  }

  interface Variant extends Rules {
    /** Equal for two variants with the same rules. Only the route "variant" gives it. */
    identity: string;
  }

  /** Moves that branch, as ../study.hpp has them. */
  type Variations = [parent: number, move: string][];

  /** One gesture's part of a turn. In most games it is all of it. */
  interface Step {
    uci: string;
    type: "move" | "castling" | "drop" | "jump" | "gate" | "removal" | "wall" | "pass" | "stop" | "swap";
    /** Null unless a man leaves a square. */
    from: string | null;
    /** The squares that may be picked to make it; none for a pass, a stop or a swap. */
    to: string[];
    /** What the mover's man is afterwards. */
    man: string;
    /** What he was in the hand, if he is dropped as something else. */
    held?: string;
    /** Where the man stands who is jumped. */
    over?: string;
  }

  interface Move {
    uci: string;
    steps: Step[];
  }

  interface Diagram extends Placement {
    fen: string;
    turn: Side;
  }

  /** In mid-turn the men are where the steps have left them, while the FEN is that of the turn's start. */
  interface Position extends Diagram {
    /** The steps of the turn so far, and those of them that were the user's choice. */
    begun: Step[];
    entered: string[];
    legal: Step[];
    /** Of the turn so far, or else of the last move. */
    last: Traces;
    /** Men who are taken, but in the way until the move ends. */
    jumped: Placement["men"];
    checked: string[];
    result: string;
    reason: string;
  }

  interface GameRecord {
    variant: VariantChoice;
    fen: string;
    moves: string[];
  }

  interface NamedRecord {
    variant: string;
    fen: string;
    moves: string[];
  }

  interface Game {
    fen: string;
    moves: string[];
    san: string[];
    /** Counted from White's first move. */
    firstPly: number;
    /** The setups that may give `fen`. */
    setups: string[];
    white: string;
    black: string;
    result: string;
    /** Whether the moves are just those of the PGN that it was loaded from. */
    asLoaded: boolean;
    pgn: string;
    /** How many of the moves lead to `position`. */
    ply: number;
    position: Position;
  }

  interface Analysis {
    move: Move;
    /** In SAN, and in UCI. */
    line: string[];
    moves: string[];
    pawns: number | null;
    winIn: number | null;
    winIsShortest: boolean;
    isProvenDraw: boolean;
    depth: number;
    nodes: number;
  }

  interface Catalogue {
    variants: { name: string; description: string; family: string; aliases: string[] }[];
    players: { name: string; description: string; strengths: string[]; usualStrength: number; levels: number }[];
    start: NamedRecord;
    /** Differs between runs of the server. */
    run: string;
    insists: boolean;
    givenPlayer: string | null;
  }

  /** A man is carried `from` and `to` a square or "hand"; with `mirror`, so is the other side's like man. */
  type Change =
    | { man: string; from?: string; to?: string; mirror?: boolean }
    | { turn: string }
    | { castling: string }
    | { clear: true };

  interface Edited extends Diagram {
    castling: { letter: string; name: string; held: boolean; possible: boolean }[];
    objection: string;
    /** Each army is the other's mirror image. */
    isMirrored: boolean;
  }

  /** As much of JSON Schema as the variants' one has. */
  interface Schema {
    title?: string;
    description?: string;
    type?: string | string[];
    enum?: string[];
    minimum?: number;
    maximum?: number;
    anyOf?: Schema[];
    items?: Schema;
    properties?: Record<string, Schema>;
    additionalProperties?: Schema | false;
  }

  /** What can be said at once of a variant's text, even if it has mistakes. */
  interface Outline {
    /** As JSON: all that it means, and the part of that which it would have by "extends" alone. */
    config: string;
    inherited: string;
    problems: Problem[];
    /** Null if the board or a piece's letter is wrong. */
    variant: Variant | null;
    start: Placement;
  }

  /** Seen from the piece, with a sign as in its diagram. */
  interface ChartSquare {
    file: number;
    rank: number;
    sign: string;
    /** What Betza calls the leap there. */
    leap: string;
  }

  type Stroke = Omit<ChartSquare, "leap"> & { slides: boolean; symmetry: string };

  interface Chart {
    moves: string;
    parts: { betza: string; words: string; isMarked: boolean }[];
    radius: number;
    squares: ChartSquare[];
    /** How far each can be drawn. */
    slides: { file: number; rank: number }[];
  }

  interface Checked {
    summary: string;
    warnings: Problem[];
  }

  interface Balance {
    figures: BalanceData;
    complete: boolean;
    report: string;
  }

  /** What `publish` puts into a page (../publishing/page.cpp). */
  interface Publication {
    isStudio: boolean;
    /** Tells the game from others, in the browser's storage. */
    key: string;
    /** The opponent's at first; 0 for its usual strength. */
    level: number;
    /** For the module: what to open, and the files that it needs for that, in base64. */
    launch: object;
    files: Record<string, string>;
    /** The script of a worker. */
    worker: string;
  }

  interface Options<Progress> {
    signal?: AbortSignal;
    onProgress?: (progress: Progress) => void;
  }

  /** What ends the answer to a request. */
  interface LastLine {
    answer?: any;
    problems?: Problem[];
  }

  type Route<Request, Answer, Progress = never> = { request: Request; answer: Answer; progress: Progress };

  interface Routes {
    catalogue: Route<object, Catalogue>;
    variant: Route<{ variant: VariantChoice }, Variant>;
    setup: Route<{ variant: VariantChoice; setup: string }, string>;
    game: Route<
      GameRecord & {
        ply?: number;
        entered?: string[];
        typed?: string;
        source?: string;
        white?: string;
        black?: string;
        clock?: string;
        times?: number[];
        flagged?: boolean;
      },
      Game
    >;
    think: Route<
      GameRecord & { player: string; strength: number; timeLeft?: Record<Side | "increment", number> },
      Analysis,
      Analysis
    >;
    analyse: Route<GameRecord & { player: string; lines: number }, Analysis[], Analysis[]>;
    study: Route<
      { variant: VariantChoice; fen: string; pgn: string; variations: Variations },
      { san: string[]; pgn: string }
    >;
    pgn: Route<
      { variant: VariantChoice; pgn: string },
      { record: NamedRecord & { source: string; variations: Variations }; hasMore: boolean }
    >;
    edit: Route<{ variant: VariantChoice; fen: string; change?: Change }, Edited>;
    arrange: Route<{ text: string; fen: string; change?: Change }, Edited>;
    lessons: Route<object, { schema: Schema; given: string }>;
    outline: Route<{ text: string; setup: number }, Outline>;
    /** The FENs of one config, as another can have them. */
    refit: Route<{ before: string; after: string; fens: string[] }, string[]>;
    chart: Route<{ moves: string; grid: Board["grid"]; wide?: boolean; stroke?: Stroke }, Chart>;
    starter: Route<{ name: string }, string>;
    check: Route<{ text: string }, Checked>;
    balance: Route<{ variant: VariantChoice; games: number }, Balance, { done: number; all: number }>;
  }
}
