. steps/warehouse.sh
hour=$1

awk -F, '
  seen[$1]++ { repeated++ }
  { revenue += $3 }
  END {
    printf "%d orders, %d repeated, %.2f EUR\n", NR, repeated, revenue
    exit (NR == 0 || repeated > 0)
  }
' "orders/$hour.csv"
