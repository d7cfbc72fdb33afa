// The commonest rules as sentences to tick. They only write keys: what those mean is for the engine to say.
import { act, html } from "./controls.js";
import { isObject, member, same } from "./json_text.js";
import { pieceIn, put, section } from "./revisions.js";

/**
 * @typedef {import("./revisions.js").Config} Config
 * @typedef {[value: unknown, label: string][]} Choices The first stands for an option that is not written.
 * @typedef {(pieces: DescribedPiece[]) => Choices} Offer
 * @typedef {object} Sentence
 * @property {string} rule
 * @property {(string | [option: string, offer: Offer])[]} words
 * @property {string} [main] The option that a lone value stands for.
 * @property {unknown} [fresh] What ticking it writes.
 * @property {string} [result] The one that it is about, and the rule's default, if the rule may have another.
 */

/** @type {(least: number, most: number, usual?: number) => Offer} */
const numbers = (least, most, usual) => () =>
  Array.from({ length: most - least + 1 }, (_, index) => least + index).map((number) => [
    number === usual ? undefined : number,
    `${number}`,
  ]);

/** @type {(pieces: DescribedPiece[], article: string) => Choices} */
const eachPiece = (pieces, article) => pieces.map(({ name }) => [name, `${article} ${name}`]);

/** @type {Offer} */
function runners(pieces) {
  const royal = pieces.find(({ royal }) => royal);
  if (!royal) return [[undefined, "any piece"], ...eachPiece(pieces, "any")];
  const others = eachPiece(
    pieces.filter((piece) => piece !== royal),
    "any",
  );
  return [[undefined, `the ${royal.name}`], [pieces.map(({ name }) => name), "any piece"], ...others];
}

/** @type {Offer} */
const goals = () => [
  ["last rank", "the far side"],
  ["centre", "the centre"],
  ["enemy half", "the enemy's half"],
];

/** @type {Sentence[]} */
const waysToWin = [
  {
    rule: "extinction",
    main: "pieces",
    result: "loss",
    words: ["Capture", ["pieces", (pieces) => [[undefined, "every enemy piece"], ...eachPiece(pieces, "every enemy")]]],
  },
  {
    rule: "goal",
    main: "zone",
    result: "win",
    fresh: "last rank",
    words: ["Bring", ["pieces", runners], "to", ["zone", goals]],
  },
  {
    rule: "line",
    main: "length",
    result: "win",
    fresh: 4,
    words: ["Get", ["length", numbers(2, 16)], "pieces in a row"],
  },
  { rule: "check_count", main: "checks", words: ["Give check", ["checks", numbers(1, 9, 3)], "times"] },
];

/** @type {Sentence[]} */
const twists = [
  { rule: "promotion", words: ["A pawn that reaches the far side becomes another piece"] },
  { rule: "double_step", words: ["A pawn may start with two steps"] },
  { rule: "drops", words: ["Pieces are put on the board from a hand, which captures fill"] },
  { rule: "compulsory_capture", words: ["A side that can capture must"] },
  { rule: "explosions", words: ["A capture blows up the pieces around it"] },
  { rule: "rifle", words: ["Pieces capture by shooting, and stay where they are"] },
  { rule: "rebirth", words: ["A captured piece comes back on its start square"] },
  { rule: "multi_move", main: "moves", words: ["A turn has", ["moves", numbers(2, 9, 2)], "moves"] },
  {
    rule: "repetition",
    main: "count",
    words: ["The same position", ["count", numbers(2, 9, 3)], "times ends the game"],
  },
  { rule: "move_limit", words: ["A long time without progress is a draw"] },
];

/** In the long form; null if the rule is off. @param {Config} config @param {Pick<Sentence, "rule" | "main">} sentence @returns {Config | null} */
function optionsOf(config, { rule, main = "" }) {
  const written = member(config.rules, rule) ?? false;
  return written === false ? null : isObject(written) ? written : written === true ? {} : { [main]: written };
}

export class RuleControls {
  #revise;
  #guide;

  /** @param {import("./revisions.js").Revise} revise @param {import("./schema_guide.js").SchemaGuide} guide */
  constructor(revise, guide) {
    this.#revise = revise;
    this.#guide = guide;
  }

  /** @param {Config} config @param {DescribedPiece[]} pieces */
  drawWaysToWin(config, pieces) {
    const stalemate = { rule: "stalemate", main: "result" };
    return [
      this.#drawRoyalty(config, pieces),
      waysToWin.map((sentence) => this.#drawSentence(sentence, config, pieces)),
      this.#row(
        "stalemate",
        optionsOf(config, stalemate)?.result === "loss",
        ["Leave the enemy with no move"],
        (config, isOn) => put(section(config, "rules"), "stalemate", isOn ? "loss" : "draw"),
      ),
    ];
  }

  /** Any other rule that the text has can at least be turned off. @param {Config} config @param {DescribedPiece[]} pieces */
  drawTwists(config, pieces) {
    const shown = ["royalty", "stalemate", ...[...waysToWin, ...twists].map(({ rule }) => rule)];
    const others = Object.keys(isObject(config.rules) ? config.rules : {})
      .filter((rule) => !shown.includes(rule) && optionsOf(config, { rule }))
      .map((rule) => ({ rule, words: [this.#guide.description(["rules", rule]) || rule] }));
    return [...twists, ...others].map((sentence) => this.#drawSentence(sentence, config, pieces));
  }

  /** @param {Config} config @param {DescribedPiece[]} pieces */
  #drawRoyalty(config, pieces) {
    const names = pieces.map(({ name }) => name);
    const royals = names.filter((name) => pieceIn(config, name)?.royal === true);
    const likeliest = names.find((name) => pieceIn(config, name)?.moves === "K") ?? names[names.length - 1];
    /** @type {(config: Config, chosen: unknown) => void} */
    const crown = (config, chosen) => {
      for (const name of names) put(pieceIn(config, name) ?? {}, "royal", [chosen].flat().includes(name) || undefined);
    };
    const royalty = { rule: "royalty" };
    const how = this.#list(
      "royalty-check",
      "How the piece is won",
      [
        [undefined, "Checkmate"],
        [false, "Capture"],
      ],
      optionsOf(config, royalty)?.check === false ? false : undefined,
      (config, check) => this.#setOption(config, royalty, "check", check),
    );
    const whom = this.#list(
      "royalty-piece",
      "The piece to win",
      eachPiece(pieces, "the"),
      royals.length > 1 ? royals : (royals[0] ?? likeliest),
      crown,
    );
    const row = this.#row("royalty", royals.length > 0, [how, whom], (config, isOn) =>
      crown(config, isOn ? likeliest : null),
    );
    row.querySelector("input")?.setAttribute("aria-label", "Checkmate or capture one piece");
    return row;
  }

  /** @param {Sentence} sentence @param {Config} config @param {DescribedPiece[]} pieces */
  #drawSentence(sentence, config, pieces) {
    const { rule, words, fresh = true, result } = sentence;
    const options = optionsOf(config, sentence);
    const shown = options ?? optionsOf({ rules: { [rule]: fresh } }, sentence) ?? {};
    const parts = words.map((word) => {
      if (typeof word === "string") return word;
      const [option, offer] = word;
      return this.#list(
        `${rule}-${option}`,
        `${rule}: ${option}`.replace("_", " "),
        offer(pieces),
        shown[option],
        (config, value) => {
          if (!optionsOf(config, sentence)) section(config, "rules")[rule] = fresh;
          this.#setOption(config, sentence, option, value);
        },
      );
    });
    const isOn = options !== null && (result === undefined || (options.result ?? result) === result);
    // Some rules are on unless they are written as false.
    const off = this.#guide.description(["rules", rule]).endsWith("On by default.") ? false : undefined;
    return this.#row(rule, isOn, parts, (config, isOn) => put(section(config, "rules"), rule, isOn ? fresh : off));
  }

  /** @param {Config} config @param {Pick<Sentence, "rule" | "main">} sentence @param {string} option @param {unknown} value */
  #setOption(config, sentence, option, value) {
    const options = optionsOf(config, sentence) ?? {};
    put(options, option, value);
    section(config, "rules")[sentence.rule] = Object.keys(options).length > 0 ? options : true;
  }

  /** @param {string} rule @param {boolean} checked @param {Content[]} words @param {(config: Config, isOn: boolean) => void} change */
  #row(rule, checked, words, change) {
    const box = Object.assign(html("input", { type: "checkbox", id: `rule-${rule}` }), { checked });
    box.addEventListener("change", () => {
      const isOn = box.checked;
      act(() => this.#revise((config) => change(config, isOn)));
    });
    return html(
      "label",
      { class: "tick" },
      box,
      html(
        "span",
        {},
        words.map((word) => [word, " "]),
      ),
    );
  }

  /**
   * A value that is not among the choices is shown as the text has it.
   * @param {string} name @param {string} label @param {Choices} usual @param {unknown} chosen
   * @param {(config: Config, value: unknown) => void} change
   */
  #list(name, label, usual, chosen, change) {
    const written = isObject(chosen) ? "as the text says" : [chosen ?? "…"].flat().join(", ");
    const choices = usual.some(([value]) => same(value, chosen)) ? usual : [...usual, [chosen, written]];
    const list = html(
      "select",
      { id: `option-${name}`, "aria-label": label },
      choices.map(([, text]) => html("option", {}, `${text}`)),
    );
    list.selectedIndex = choices.findIndex(([value]) => same(value, chosen));
    list.addEventListener("change", () => {
      const [value] = choices[list.selectedIndex];
      act(() => this.#revise((config) => change(config, value)));
    });
    return list;
  }
}
