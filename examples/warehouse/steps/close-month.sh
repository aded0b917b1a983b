. steps/warehouse.sh
month=$1

awk -F, '
  { orders += $2; revenue += $3 }
  END { printf "%d days, %d orders, %.2f EUR\n", ARGC - 1, orders, revenue }
' reports/"$month"-*.csv > "reports/$month.txt"
cat "reports/$month.txt"
