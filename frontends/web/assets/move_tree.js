// Lines of play that branch. A position's first child is its main line.

/** @typedef {{move: string, san: string, parent: Branch | null, children: Branch[]}} Branch */

export class MoveTree {
  /** The first position. @type {Branch} */
  root = { move: "", san: "", parent: null, children: [] };

  /** @param {Api.Variations} variations */
  constructor(variations) {
    this.merge(variations);
  }

  /** @param {Api.Variations} variations */
  merge(variations) {
    /** @type {Branch[]} */
    const branches = [];
    for (const [index, move] of variations) {
      const parent = index === -1 ? this.root : branches[index];
      if (!parent) throw new Error("the variations of this game are damaged");
      branches.push(this.add([move], parent));
    }
  }

  /** Each after its parent and its elder siblings. */
  get branches() {
    const list = [...this.root.children];
    for (const { children } of list) list.push(...children);
    return list;
  }

  /** In the order of `branches`. @returns {Api.Variations} */
  get variations() {
    const { branches } = this;
    /** @type {Map<Branch | null, number>} */
    const indices = new Map(branches.map((branch, index) => [branch, index]));
    return branches.map(({ parent, move }) => [indices.get(parent) ?? -1, move]);
  }

  /** @param {string[]} moves */
  find(moves) {
    /** @type {Branch | undefined} */
    let here = this.root;
    for (const move of moves) here = here?.children.find((child) => child.move === move);
    return here;
  }

  /** Gives where they lead. @param {string[]} moves */
  add(moves, here = this.root) {
    for (const move of moves) {
      /** @type {Branch} */
      const next = here.children.find((child) => child.move === move) ?? { move, san: "", parent: here, children: [] };
      if (!here.children.includes(next)) here.children.push(next);
      here = next;
    }
    return here;
  }

  /** Makes them the start of the main line. @param {string[]} moves */
  promote(moves) {
    for (let here = this.add(moves); here.parent; here = here.parent)
      here.parent.children = [here, ...here.parent.children.filter((child) => child !== here)];
  }

  /** The last of the moves goes, and all that follows it. @param {string[]} moves */
  remove(moves) {
    const here = this.find(moves);
    if (here?.parent) here.parent.children = here.parent.children.filter((child) => child !== here);
  }

  /** The moves, and the main line after them. @param {string[]} moves */
  continued(moves) {
    const line = [...moves];
    for (let here = this.find(moves)?.children[0]; here; here = here.children[0]) line.push(here.move);
    return line;
  }
}

/** @param {Branch} branch */
export function movesTo(branch) {
  const moves = [];
  for (let here = branch; here.parent; here = here.parent) moves.push(here.move);
  return moves.reverse();
}

/** @type {(line: string[], start: string[]) => boolean} */
export const startsWith = (line, start) => start.every((move, ply) => move === line[ply]);
