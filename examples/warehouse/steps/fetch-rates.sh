# Stands in for an unreliable service: the first call for a plan time fails, and the rerun gets through.
busy="${XDG_CACHE_HOME:-$HOME/.cache}/rates-were-busy-$1"

if ! rmdir "$busy" 2> /dev/null; then
  mkdir -p "$busy"
  echo "The rates service is busy (503). Try again shortly." >&2
  exit 1
fi
echo "euros_per_dollar=0.92" | tee "$DAYWHEEL_VALUES"
