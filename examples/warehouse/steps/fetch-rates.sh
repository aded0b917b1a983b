# Stands in for an unreliable service: the first call for each hour fails, and the rerun gets through.
. steps/warehouse.sh
hour=$1

if [ ! -e "rates/$hour.csv" ]; then
  : > "rates/$hour.csv"
  echo "The rates service is busy (503). Try again shortly." >&2
  exit 1
fi
printf 'EUR,1\nUSD,0.92\nGBP,1.17\n' | tee "rates/$hour.csv"
