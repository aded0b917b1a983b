. steps/warehouse.sh
hour=$1

awk -F, '
  FILENAME ~ /^rates/ { rate[$1] = $2; next }
  !($4 in rate) { print "No rate for " $4 > "/dev/stderr"; exit 1 }
  $5 == "paid" { printf "%s,%s,%.2f\n", $1, $2, $3 * rate[$4] }
' "rates/$hour.csv" "exports/$hour.csv" > "orders/$hour.csv"
echo "Loaded $(wc -l < "orders/$hour.csv") paid orders into $PWD/orders/$hour.csv"
