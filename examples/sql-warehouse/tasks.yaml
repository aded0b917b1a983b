tasks:
  ${name}:
    for_each_file: '**/*.sql'
    sql: { connection: warehouse, file: '${file}' }
    schedule: { daily: '02:00' }
    depends_on: auto
