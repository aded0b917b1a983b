# A shop's small warehouse. The steps need only sh and awk, and keep their tables in $WAREHOUSE.
tasks:
  export_orders:
    description: Takes this hour's orders from the shop.
    shell: sh steps/export-orders.sh ${hour}
    params: { hour: '$[yyyy-MM-dd-HH]' }
    owner: shop
    schedule: { hourly: '05:00' }
    effective: immediate

  fetch_rates:
    description: Gets exchange rates from a service that always fails the first call.
    shell: sh steps/fetch-rates.sh ${hour}
    params: { hour: '$[yyyy-MM-dd-HH]' }
    owner: finance
    schedule: { hourly: '05:00' }
    effective: immediate
    depends_on: [export_orders]
    rerun: { times: 3, interval: 3s }

  load_orders:
    description: Drops cancelled orders and converts the rest to euros.
    shell: sh steps/load-orders.sh ${hour}
    params: { hour: '$[yyyy-MM-dd-HH]' }
    owner: data
    schedule: { hourly: '05:00' }
    effective: immediate
    depends_on: [fetch_rates]
    timeout: 10m

  check_orders:
    description: Lets an hour through only if it has orders, each of them once.
    shell: sh steps/check-orders.sh ${hour}
    params: { hour: '$[yyyy-MM-dd-HH]' }
    owner: data
    outputs: [dw.orders]
    schedule: { hourly: '05:00' }
    effective: immediate
    depends_on: [load_orders]

  daily_report:
    description: Yesterday's revenue by product, once all of its hours are in.
    shell: sh steps/daily-report.sh ${sys_biz_day}
    owner: finance
    tags: [finance]
    schedule: { daily: '07:00' }
    depends_on:
      - { output: dw.orders, offset: -1d }
    sla: { time: '09:00' }

  close_month:
    description: Adds up the daily reports of the month that has just ended.
    shell: sh steps/close-month.sh ${month}
    params: { month: '$[yyyy-MM, -1mon]' }
    owner: finance
    tags: [finance]
    schedule: { monthly: '1,08:00' }
    depends_on:
      # Each report covers the day before it, so the month's last is the one of the 1st.
      - { task: daily_report, match: since_previous, offset: +1d }
    rerun: { mode: on_failure }
