# Stands in for the shop. The hour is the seed, so a rerun or a backfill gets the same orders.
. steps/warehouse.sh
hour=$1

awk -v hour="$hour" 'BEGIN {
  seed = hour; gsub("-", "", seed); srand(seed % 1000000)
  split("coffee tea cocoa grinder kettle", products)
  split("12 8 6 49 35", prices)
  split("EUR USD GBP", currencies)
  for (n = 40 + int(rand() * 80); n > 0; n--) {
    p = 1 + int(rand() * 5)
    printf "%s-%03d,%s,%.2f,%s,%s\n", seed, n, products[p], prices[p] * (1 + int(rand() * 3)),
      currencies[1 + int(rand() * 3)], (rand() < 0.05 ? "cancelled" : "paid")
  }
}' > "exports/$hour.csv"
echo "Exported $(wc -l < "exports/$hour.csv") orders to $PWD/exports/$hour.csv"
