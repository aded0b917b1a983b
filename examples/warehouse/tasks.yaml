# A shop's small warehouse, in the PostgreSQL database of the connection "demo". Its tables are in schema.sql.
tasks:
  stage_orders:
    description: Takes the orders after the last run's watermark, once the shop has closed the hour.
    schedule: { hourly: '05:00' }
    effective: immediate
    depends_on_previous: true
    params: { hour: '$[yyyy-MM-dd HH]:00' }
    wait_for:
      sql: { connection: demo, query: "SELECT max(placed_at) >= '${hour}' FROM shop_orders" }
      every: 10s
    sql: { connection: demo, file: steps/stage-orders.sql }

  fetch_rates:
    description: Gets the exchange rate, if there are orders to convert.
    schedule: upstream
    effective: immediate
    depends_on: [stage_orders]
    when: up.stage_orders.rows > 0
    shell: sh steps/fetch-rates.sh ${sys_plan_timestamp}
    rerun: { times: 3, interval: 3s, backoff: 2 }

  load_orders:
    description: Converts the staged orders to euros. To load again after the clean-up, rerun from stage_orders.
    schedule: upstream
    effective: immediate
    depends_on: [stage_orders, fetch_rates]
    sql: { connection: demo, file: steps/load-orders.sql }
    checks:
      - name: all arrived
        query: SELECT count(*) FROM orders JOIN staged_orders USING (id) WHERE run = '${sys_plan_datetime}'
        expect: '= ${up.stage_orders.rows}'
      - { table: orders, not_null: [euros] }

  orders_ready:
    description: The join after the branch. The hour is in, whether it was loaded or had no orders.
    schedule: upstream
    effective: immediate
    depends_on: [{ task: load_orders, on: not_failed }]
    virtual: true
    outputs: [dw.orders]

  clean_up:
    description: Empties the staging table, however the load ended.
    schedule: upstream
    effective: immediate
    depends_on: [{ task: load_orders, on: done }]
    sql: { connection: demo, query: "DELETE FROM staged_orders WHERE run = '${sys_plan_datetime}'" }

  daily_report:
    description: Yesterday's revenue by product, once all of its hours are in.
    owner: finance
    schedule: { daily: '07:00' }
    # Each run loads the hour before it, so yesterday's last orders come with today's first run.
    depends_on: [{ output: dw.orders, offset: -23h }]
    sql: { connection: demo, file: steps/daily-report.sql }
    sla: { time: '09:00' }
