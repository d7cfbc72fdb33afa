// Games to learn from, each about one thing. The first is what an empty workbench starts with.

/** By title. */
export const examples = new Map([
  [
    "A first game",
    `{
  "name": "My game",
  "description": "A small battle, to change as you like.",
  "board": {"width": 6, "height": 6},
  // Each piece has a letter, and its moves in Betza notation.
  "pieces": {
    "pawn": {"letter": "p", "moves": "fmWfcF", "pawn": true},
    "knight": {"letter": "n", "moves": "N"},
    "wizard": {"letter": "w", "moves": "FC"},
    "rook": {"letter": "r", "moves": "R"},
    "king": {"letter": "k", "moves": "K", "royal": true}
  },
  // The rows from Black's edge. Capitals are White's, and a number is so many empty squares.
  "setups": ["rnwknr/pppppp/6/6/PPPPPP/RNWKNR w - - 0 1"],
  "rules": {
    "promotion": true,
    "repetition": 3,
    "move_limit": 50
  }
}
`,
  ],
  [
    "Change a game that exists",
    `{
  "name": "Camel chess",
  "description": "Chess with camels for knights, in which the king may also win in the centre.",
  // All that this file does not say is as in chess.
  "extends": "chess",
  "pieces": {
    "knight": null,  // null takes away what is inherited
    "camel": {"letter": "c", "moves": "CW"}
  },
  "setups": ["rcbqkbcr/pppppppp/8/8/8/8/PPPPPPPP/RCBQKBCR w KQkq - 0 1"],
  "rules": {
    "goal": "centre",
    "en_passant": false  // false turns a rule off
  }
}
`,
  ],
  [
    "A race without kings",
    `{
  "name": "Stampede",
  "description": "The first to bring a runner to the far side wins.",
  "board": {"width": 5, "height": 7},
  // No piece is royal, so there is no check.
  "pieces": {
    // f is forward and m only moves: it steps ahead, and captures only on the diagonals.
    "runner": {"letter": "r", "moves": "fmWfF", "pawn": true},
    // s is sideways, and the 2 is how far it slides.
    "keeper": {"letter": "k", "moves": "sR2vW"}
  },
  "setups": ["1k1k1/rrrrr/5/5/5/RRRRR/1K1K1 w - - 0 1"],
  "rules": {
    "goal": {"zone": "last rank", "pieces": "runner"},
    "extinction": "runner",  // a side with no runner left loses
    "stalemate": "loss",
    "repetition": 3
  }
}
`,
  ],
  [
    "Place stones in a row",
    `{
  "name": "Four and flip",
  "description": "Place stones to make four in a row; stones that you enclose become yours.",
  "board": {"width": 6, "height": 6},
  // With no moves, a stone stays where it is put.
  "pieces": {"stone": {"letter": "s", "moves": ""}},
  "setups": ["6/6/6/6/6/6 w - - 0 1"],
  "rules": {
    "drops": {"unlimited": true},  // each turn puts a new stone on the board
    "flipping": "enclosed",
    "line": 4
  }
}
`,
  ],
  [
    "Two different armies",
    `{
  "name": "Lion hunt",
  "description": "A lion must slip past the hunters, who win by catching it.",
  "board": {"width": 6, "height": 7},
  // "side" gives a piece to one army alone.
  "pieces": {
    "lion": {"letter": "l", "moves": "K", "side": "white", "royal": true},
    "hunter": {"letter": "h", "moves": "fsW", "side": "black"}
  },
  "setups": ["hhhhhh/6/6/6/6/6/2L3 w - - 0 1"],
  "rules": {
    // The goal is for royal pieces, so only White has it.
    "goal": "last rank",
    // Any rule may differ between the sides.
    "stalemate": {"white": "loss", "black": "draw"},
    "repetition": 3,
    "move_limit": 30
  }
}
`,
  ],
  [
    "Capture by jumping",
    `{
  "name": "Leapfrog",
  "description": "Jump the enemy, straight ahead or sideways, until none is left.",
  "board": {"width": 6, "height": 6},
  // These moves have m, so they never capture. Only jumps do.
  "pieces": {
    "frog": {"letter": "f", "moves": "fsmW", "pawn": true},
    "toad": {"letter": "t", "moves": "mW"}
  },
  "setups": ["ffffff/1ffff1/6/6/1FFFF1/FFFFFF w - - 0 1"],
  "rules": {
    // The directions in which each piece jumps. One that can jump again must.
    "jumps": {"pieces": {"frog": "fsW", "toad": "W"}},
    "compulsory_capture": true,
    "promotion": "toad",
    "stalemate": "loss",
    "repetition": 3,
    "move_limit": 30
  }
}
`,
  ],
  [
    "Zones and holes",
    `{
  "name": "The moat",
  "description": "Kings stay at home, and only bridges and knights cross the moat.",
  // Nothing stands on a hole or slides through it, but a leap goes over.
  "board": {"width": 7, "height": 7, "holes": ["a4", "d4", "g4"]},
  // A zone is written for White, and Black has its mirror image.
  "pieces": {
    "king": {"letter": "k", "moves": "K", "royal": true, "zones": {"move": "c1-e2"}},
    "rook": {"letter": "r", "moves": "R"},
    "knight": {"letter": "n", "moves": "N"},
    "soldier": {
      "letter": "s",
      "moves": "fW",
      "extra_moves": [{"moves": "sW", "from": "enemy half"}]
    }
  },
  "setups": ["rn1k1nr/1ss1ss1/7/7/7/1SS1SS1/RN1K1NR w - - 0 1"],
  "rules": {"stalemate": "loss", "repetition": 3, "move_limit": 50}
}
`,
  ],
  [
    "A board of hexagons",
    `{
  "name": "Honeycomb",
  "description": "Join your two edges with stones, two at a turn.",
  "board": {"width": 7, "height": 7, "grid": "rhombus"},
  "pieces": {"stone": {"letter": "s", "moves": ""}},
  "setups": ["7/7/7/7/7/7/7 w - - 0 1"],
  "rules": {
    "drops": {"unlimited": true},
    // White starts with one stone, to make up for going first.
    "multi_move": {"moves": 2, "first": 1, "when_stuck": "ends_turn"},
    // A zone may also be given for each side.
    "connection": {
      "edges": [
        {"zone": {"white": "rank 1", "black": "file a"}},
        {"zone": {"white": "rank 7", "black": "file g"}}
      ]
    }
  }
}
`,
  ],
]);
