. steps/warehouse.sh
day=$1

awk -F, '
  { orders[$2]++; revenue[$2] += $3 }
  END { for (product in orders) printf "%s,%d,%.2f\n", product, orders[product], revenue[product] }
' orders/"$day"-*.csv > "reports/$day.csv"
echo "product,orders,revenue"
sort "reports/$day.csv"
