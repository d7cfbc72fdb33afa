import { heatColour, Plot, stackCell } from "./charts.js";
import { html, named, note, pageData, section, showPage, svg, table, tiles } from "./dom.js";
import { decimal, signed } from "./figures.js";
import { Layout } from "./layout.js";

const data = /** @type {TrainingData} */ (pageData());
const whose = data.improved ? "" : " These are from the earlier weights, which this run left as they were.";

function curveSection() {
  let total = 0;
  const gains = data.rounds.map((round) => [round.seconds, (total += round.elo > round.elo_error ? round.elo : 0)]);
  const points = [[0, 0], ...gains];
  const plot = new Plot([0, Math.max(points[points.length - 1][0], 1)], [0, Math.max(1.1 * total, 10)], "seconds");
  plot.course(points);
  const rows = data.rounds.map((round) => [
    `${decimal(round.seconds)} s`,
    decimal(round.positions),
    round.units > 0 ? `${round.units} units` : "tables",
    decimal(round.games),
    `${signed(round.elo)} ± ${decimal(round.elo_error)}`,
    round.accepted ? "kept" : "dropped",
  ]);
  const caption =
    "Each candidate meets the best before it, and the curve adds up the gains that exceed their error. " +
    "These games are very quick, so only the final test gives the gain.";
  const headings = ["After", "Positions", "Candidate", "Games", "Elo", ""];
  return section("curve", "Learning curve", caption, plot.node, table(headings, rows));
}

function valuesSection() {
  const values = Object.entries(data.piece_values).sort((one, other) => one[1] - other[1]);
  const most = Math.max(...values.map(([, value]) => Math.abs(value)), 0.01);
  const rows = values.map(([name, value]) => [named(name), stackCell([value, 0, -value], most), decimal(value, 2)]);
  const caption = `What a side loses, on average, when one is taken off the board; in ${data.piece_value_unit}.`;
  return rows.length > 0
    ? section("values", "Piece values", caption + whose, table(["Piece", "", "Worth"], rows))
    : null;
}

/** @param {TrainingData["maps"][number]} map */
function heatMap({ name, side, squares }) {
  const layout = new Layout(data.board, false);
  const most = Math.max(...Object.values(squares).map((gain) => (typeof gain === "number" ? Math.abs(gain) : 0)), 0.01);
  const cells = layout.cells.map((cell) => {
    const gain = squares[cell.name] ?? "";
    const [lean, text] = typeof gain === "number" ? [gain / most, signed(100 * gain)] : [0, gain];
    return svg(
      "g",
      { "data-place": cell.name },
      svg("title", {}, cell.name),
      svg("path", { d: layout.outlineOf(cell), style: `fill:${heatColour(lean)}` }),
      svg("text", { x: cell.x, y: cell.y }, text),
    );
  });
  const labels = layout.labels.map(({ text, x, y, outward }) =>
    svg("text", { x: x + 0.28 * outward[0], y: y + 0.28 * outward[1], class: "label" }, text),
  );
  const [width, height] = [layout.width + 1, layout.height + 1];
  const map = svg("svg", { viewBox: `-.5 -.5 ${width} ${height}`, width: 36 * width }, cells, labels);
  return html("div", {}, html("h3", {}, `${side}'s `, named(name)), map);
}

function squaresSection() {
  const caption =
    "How much better than on average a piece stands there, in hundredths of the unit of the piece values. " +
    "A square is blank if that side's piece never stood on it in the games kept, and has a question mark if it was " +
    "never free to be tried.";
  const maps = html("div", { class: "maps" }, data.maps.map(heatMap));
  return data.maps.length > 0 ? section("squares", "Squares", caption + whose, maps) : null;
}

const { wins, draws, losses, counted_games } = data.test;
const repeats = wins + draws + losses - counted_games;
const model = data.network ? "a network" : "tables";
showPage(
  "Training",
  [html("p", { class: "verdict" }, data.verdict), note("The player is ", html("code", {}, data.player), ".")],
  tiles([
    [
      "Elo gained",
      data.improved ? signed(data.elo_gain) : "none shown",
      data.improved ? `± ${decimal(data.elo_error)}` : "",
    ],
    [
      "Final test",
      `${wins}–${draws}–${losses}`,
      `won, drawn, lost${repeats > 0 ? `; ${decimal(repeats)} repeats` : ""}`,
    ],
    ["Positions", decimal(data.positions)],
    ["Evaluator", data.evaluator, data.evaluator === "learned" ? model : ""],
  ]),
  valuesSection(),
  curveSection(),
  squaresSection(),
);
