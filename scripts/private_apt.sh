# shellcheck shell=bash
# Fetches Debian's packages for another processor, or their sources, without changing what this machine has installed.

# Usage: private_apt FOLDER ARCHITECTURE ARGUMENT...
# Runs apt-get on this machine's Debian archives, with lists of its own in FOLDER and as if nothing were installed.
private_apt() {
    local state=$1 architecture=$2
    shift 2
    local apt=(apt-get -qq -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state"
        -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=- -o APT::Sandbox::User="$(id -un)"
        -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" -o Acquire::Languages=none)
    if [[ ! -f $state/updated ]]; then
        mkdir -p "$state/lists/partial" "$state/archives/partial"
        touch "$state/status"
        # shellcheck disable=SC2016  # apt-get expands these
        apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u |
            sed 's/.*/deb &\ndeb-src &/' >"$state/sources.list"
        "${apt[@]}" update --error-on=any
        touch "$state/updated"
    fi
    "${apt[@]}" "$@"
}
