// In place of lab/play/engines and proof/sealed_file.cpp. `publish` refuses players that would need them.
#include "core/support/error.hpp"
#include "lab/play/engines/players.hpp"
#include "proof/sealed_file.hpp"

namespace boardwright {

std::unique_ptr<Player> start_player(const PlayerConfig& config, const Game& game, const EnginePatience& /*patience*/,
                                     const Limits& /*limits*/) {
    if (config.engine) throw InputError("a page cannot start other programs");
    return make_player(config, game);
}

void announce_result(Player& /*player*/, Result /*result*/, std::string_view /*reason*/) {}

namespace proof {

struct SealedFile::Stream {};

SealedFile::SealedFile(const std::filesystem::path& path, std::string_view /*kind*/, int /*version*/,
                       std::string_view /*remedy*/) {
    path_ = path;
    refuse("a page cannot read endgame tables");
}

SealedFile::~SealedFile() = default;

void SealedFile::read(std::span<std::byte> /*data*/) {
    refuse("a page cannot read endgame tables");
}

void SealedFile::refuse(std::string_view cause) const {
    throw InputError(Problem{.file = path_.string(), .message = std::string(cause)});
}

}  // namespace proof
}  // namespace boardwright
