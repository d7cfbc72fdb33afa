// Fairy-Stockfish's built-in variants, in its own terms: a section that inherits from one changes these keys.
#include "variants/import/keys.hpp"

namespace boardwright::fairy {

std::string_view built_in_parents() {
    return R"(
[chess]
pawn = p
knight = n
bishop = b
rook = r
queen = q
king = k
promotionPieceTypes = nbrq

[normal:chess]

[nocastle:chess]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1
castling = false

[3check:chess]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 3+3 0 1
checkCounting = true

[5check:3check]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 5+5 0 1

[crazyhouse:chess]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1
pieceDrops = true
capturesToHand = true

[loop:crazyhouse]
dropLoop = true

[chessgi:loop]
firstRankPawnDrops = true

[pocketknight:chess]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Nn] w KQkq - 0 1
pieceDrops = true

[kingofthehill:chess]
flagPiece = k
flagRegion = d4 e4 d5 e5

[racingkings:chess]
startFen = 8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1
flagPiece = k
flagRegion = *8
flagMove = true
castling = false
checking = false

[misere:chess]
checkmateValue = win

[losers:misere]
stalemateValue = win
mustCapture = true
extinctionValue = win
extinctionPieceTypes = *
extinctionPieceCount = 1

[giveaway:chess]
king = -
commoner = k
castlingKingPiece = k
promotionPieceTypes = nbrqk
mustCapture = true
stalemateValue = win
extinctionValue = win
extinctionPieceTypes = *

[antichess:giveaway]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1
castling = false

[suicide:antichess]
stalematePieceCount = true

[codrus:giveaway]
promotionPieceTypes = nbrq
extinctionPieceTypes = k

[extinction:chess]
king = -
commoner = k
castlingKingPiece = k
promotionPieceTypes = nbrqk
extinctionValue = loss
extinctionPieceTypes = pnbrqk

[kinglet:extinction]
promotionPieceTypes = k
extinctionPieceTypes = p

[threekings:chess]
startFen = knbqkbnk/pppppppp/8/8/8/8/PPPPPPPP/KNBQKBNK w - - 0 1
king = -
commoner = k
castlingKingPiece = k
extinctionValue = loss
extinctionPieceTypes = k
extinctionPieceCount = 2

[horde:chess]
startFen = rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1
doubleStepRegionWhite = *1 *2
enPassantRegion = *3 *6
extinctionValue = loss
extinctionPieceTypes = *

[nocheckatomic:chess]
king = -
commoner = k
castlingKingPiece = k
blastOnCapture = true
extinctionValue = loss
extinctionPieceTypes = k

[atomic:nocheckatomic]
extinctionPseudoRoyal = true

[torpedo:chess]
doubleStepRegionWhite = *1 *2 *3 *4 *5 *6 *7 *8 *9 *10
doubleStepRegionBlack = *1 *2 *3 *4 *5 *6 *7 *8 *9 *10

[berolina:chess]
customPiece1 = p:fmFfceWifmnA
pawnTypes = p

[pawnsideways:chess]
customPiece1 = p:fsmWfceFifmnD
pawnTypes = p

[legan:chess]
startFen = knbrp3/bqpp4/npp5/rp1p3P/p3P1PR/5PPN/4PPQB/3PRBNK w - - 0 1
customPiece1 = p:mflFcflW
promotionPawnTypes = p
nMoveRuleTypes = p
promotionRegionWhite = a5 a6 a7 a8 b8 c8 d8
promotionRegionBlack = e1 f1 g1 h1 h2 h3 h4
doubleStep = false

[almost:chess]
startFen = rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq - 0 1
queen = -
chancellor = c
promotionPieceTypes = nbrc

[amazon:chess]
startFen = rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq - 0 1
queen = -
amazon = a
promotionPieceTypes = nbra

[chigorin:chess]
startFen = rbbqkbbr/pppppppp/8/8/8/8/PPPPPPPP/RNNCKNNR w KQkq - 0 1
chancellor = c
promotionPieceTypesWhite = nrc
promotionPieceTypesBlack = brq

[hoppelpoppel:chess]
knibis = n
biskni = b
promotionPieceTypes = nbrq

[newzealand:chess]
kniroo = n
rookni = r
castlingRookPieces = r
promotionPieceTypes = nbrq

[nightrider:chess]
customPiece1 = n:NN
promotionPieceTypes = nbrq

[grasshopper:chess]
startFen = rnbqkbnr/gggggggg/pppppppp/8/8/PPPPPPPP/GGGGGGGG/RNBQKBNR w KQkq - 0 1
customPiece1 = g:gQ
promotionPieceTypes = nbrqg
doubleStep = false

[knightmate:chess]
startFen = rmbqkbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w KQkq - 0 1
knight = -
commoner = m
king = k:N
promotionPieceTypes = mbrq

[losalamos:chess]
startFen = rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1
maxFile = 6
maxRank = 6
promotionRank = 6
bishop = -
doubleStep = false
castling = false

[gardner:chess]
startFen = rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1
maxFile = 5
maxRank = 5
promotionRank = 5
doubleStep = false
castling = false

[capablanca:chess]
startFen = rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1
maxFile = 10
archbishop = a
chancellor = c
promotionPieceTypes = nbrqac
castlingKingsideFile = i

[capahouse:capablanca]
startFen = rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR[] w KQkq - 0 1
pieceDrops = true
capturesToHand = true

[gothic:capablanca]
startFen = rnbqckabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQCKABNR w KQkq - 0 1

[embassy:capablanca]
startFen = rnbqkcabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQKCABNR w KQkq - 0 1
castlingKingsideFile = h
castlingQueensideFile = b

[janus:chess]
startFen = rjnbkqbnjr/pppppppppp/10/10/10/10/PPPPPPPPPP/RJNBKQBNJR w KQkq - 0 1
maxFile = 10
archbishop = j
promotionPieceTypes = nbrqj
castlingKingsideFile = i
castlingQueensideFile = b

[centaur:chess]
startFen = rcnbqkbncr/pppppppppp/10/10/10/10/PPPPPPPPPP/RCNBQKBNCR w KQkq - 0 1
maxFile = 10
centaur = c
promotionPieceTypes = nbrqc
castlingKingsideFile = i

[modern:chess]
startFen = rnbqkmbnr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBMKQBNR w KQkq - 0 1
maxFile = 9
maxRank = 9
promotionRank = 9
archbishop = m
promotionPieceTypes = nbrqm
doubleStepRegionBlack = *8

[chancellor:chess]
startFen = rnbqkcnbr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBQKCNBR w KQkq - 0 1
maxFile = 9
maxRank = 9
promotionRank = 9
chancellor = c
promotionPieceTypes = nbrqc
doubleStepRegionBlack = *8

[grand:chess]
startFen = r8r/1nbqkcabn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKCABN1/R8R w - - 0 1
maxFile = 10
maxRank = 10
archbishop = a
chancellor = c
promotionRank = 8
promotionPieceTypes = nbrqac
promotionLimit = n:2 b:2 r:2 q:1 a:1 c:1
mandatoryPawnPromotion = false
immobilityIllegal = true
doubleStepRegionWhite = *3
doubleStepRegionBlack = *8
castling = false

[shako:chess]
startFen = c8c/ernbqkbnre/pppppppppp/10/10/10/10/PPPPPPPPPP/ERNBQKBNRE/C8C w KQkq - 0 1
maxFile = 10
maxRank = 10
promotionRank = 10
fersAlfil = e
cannon = c
promotionPieceTypes = nbrqec
doubleStepRegionWhite = *3
doubleStepRegionBlack = *8
castlingRank = 2
castlingKingsideFile = h
castlingQueensideFile = d

[shatranj:chess]
startFen = rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1
alfil = b
fers = q
promotionPieceTypes = q
doubleStep = false
castling = false
stalemateValue = loss
nMoveRule = 70
extinctionValue = loss
extinctionPieceTypes = *
extinctionPieceCount = 1
extinctionOpponentPieceCount = 2
extinctionClaim = true

[chaturanga:shatranj]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1
extinctionValue = none

[makruk:chess]
startFen = rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w - - 0 1
bishop = -
queen = -
silver = s
fers = m
promotionRank = 6
promotionPieceTypes = m
doubleStep = false
castling = false
nMoveRule = 0
countingRule = makruk

[asean:chess]
startFen = rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR w - - 0 1
silver = b
fers = q
promotionPieceTypes = nbrq
doubleStep = false
castling = false
countingRule = asean

[minishogi]
startFen = rbsgk/4p/5/P4/KGSBR[] w - - 0 1
maxFile = 5
maxRank = 5
promotionRank = 5
shogiPawn = p
silver = s
gold = g
bishop = b
rook = r
dragonHorse = h
bers = d
king = k
promotedPieceType = p:g s:g b:h r:d
doubleStep = false
castling = false
pieceDrops = true
capturesToHand = true
dropNoDoubled = p
shogiPawnDropMateIllegal = true
immobilityIllegal = true
stalemateValue = loss
nMoveRule = 0
nFoldRule = 4
nFoldValue = loss
nFoldValueAbsolute = true
perpetualCheckIllegal = true

[gorogoro:minishogi]
startFen = sgkgs/5/1ppp1/1PPP1/5/SGKGS[] w - - 0 1
maxRank = 6
promotionRank = 5
nFoldValue = draw
nFoldValueAbsolute = false

[judkins:gorogoro]
startFen = rbnsgk/5p/6/6/P5/KGSNBR[] w - - 0 1
maxFile = 6
shogiKnight = n
promotedPieceType = n:g

[shogi:judkins]
startFen = lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[] w - - 0 1
maxFile = 9
maxRank = 9
promotionRank = 7
lance = l
promotedPieceType = l:g

[minixiangqi]
startFen = rcnkncr/p1ppp1p/7/7/7/P1PPP1P/RCNKNCR w - - 0 1
maxFile = 7
maxRank = 7
soldier = p
horse = n
cannon = c
rook = r
king = k:W
mobilityRegionWhiteKing = c1 d1 e1 c2 d2 e2 c3 d3 e3
mobilityRegionBlackKing = c5 d5 e5 c6 d6 e6 c7 d7 e7
doubleStep = false
castling = false
flyingGeneral = true
stalemateValue = loss
perpetualCheckIllegal = true

[xiangqi:minixiangqi]
startFen = rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1
maxFile = 9
maxRank = 10
fers = a
elephant = b
mobilityRegionWhiteKing = d1 e1 f1 d2 e2 f2 d3 e3 f3
mobilityRegionBlackKing = d8 e8 f8 d9 e9 f9 d10 e10 f10
mobilityRegionWhiteFers = d1 e1 f1 d2 e2 f2 d3 e3 f3
mobilityRegionBlackFers = d8 e8 f8 d9 e9 f9 d10 e10 f10
mobilityRegionWhiteElephant = *1 *2 *3 *4 *5
mobilityRegionBlackElephant = *6 *7 *8 *9 *10
soldierPromotionRank = 6
chasingRule = axf

[jesonmor]
startFen = nnnnnnnnn/9/9/9/9/9/9/9/NNNNNNNNN w - - 0 1
maxFile = 9
maxRank = 9
knight = n
doubleStep = false
castling = false
stalemateValue = loss
flagPiece = n
flagRegion = e5
flagMove = true

[breakthrough]
startFen = pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w - - 0 1
breakthrough = p
doubleStep = false
castling = false
stalemateValue = loss
flagPiece = p
flagRegionWhite = *8
flagRegionBlack = *1

[clobber]
startFen = PpPpP/pPpPp/PpPpP/pPpPp/PpPpP/pPpPp w - - 0 1
maxFile = 5
maxRank = 6
clobber = p
doubleStep = false
castling = false
stalemateValue = loss

[ataxx]
startFen = P5p/7/7/7/7/7/p5P w - - 0 1
maxFile = 7
maxRank = 7
customPiece1 = p:mDmNmA
doubleStep = false
castling = false
pieceDrops = true
freeDrops = true
enclosingDrop = ataxx
flipEnclosedPieces = ataxx
passOnStalemate = true
stalemateValue = loss
stalematePieceCount = true
materialCounting = unweighted
adjudicateFullBoard = true
nMoveRule = 0

[flipello]
startFen = 8/8/8/3pP3/3Pp3/8/8/8[PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPpppppppppppppppppppppppppppppppppppppppppppppppppppppppppppp] w - - 0 1
immobile = p
doubleStep = false
castling = false
pieceDrops = true
enclosingDrop = reversi
enclosingDropStart = d4 e4 d5 e5
flipEnclosedPieces = reversi
passOnStalemate = true
stalemateValue = loss
stalematePieceCount = true
materialCounting = unweighted
adjudicateFullBoard = true
)";
}

}  // namespace boardwright::fairy
