# A task runs in a temporary copy of the project, so its results go to a folder that stays.
set -eu
: "${WAREHOUSE:=${XDG_CACHE_HOME:-$HOME}/daywheel-warehouse}"
mkdir -p "$WAREHOUSE"
cd "$WAREHOUSE"
mkdir -p exports rates orders reports
