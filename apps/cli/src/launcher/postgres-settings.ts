/** Written anew at each start. `ALTER SYSTEM` overrides it. Durability is left at PostgreSQL's defaults. */
export const POSTGRES_SETTINGS = `# Daywheel rewrites this file at each start. Use ALTER SYSTEM to change a setting.

# No TCP. The socket lies in this folder, which other users cannot enter.
listen_addresses = ''
unix_socket_directories = '.'
unix_socket_permissions = 0700

# Memory counts only once it is used.
shared_buffers = 256MB
work_mem = 16MB
maintenance_work_mem = 128MB

# Generating a day writes a million rows in a burst.
max_wal_size = 4GB
checkpoint_timeout = 15min

# Queries are short and served by indexes: compiling them, or starting processes for them, only adds delay.
jit = off
max_parallel_workers_per_gather = 0
random_page_cost = 1.1

# Each instance is updated several times, and is a tiny share of a large table.
autovacuum_naptime = 20s
autovacuum_vacuum_scale_factor = 0.02
autovacuum_analyze_scale_factor = 0.02
autovacuum_vacuum_cost_limit = 1000

max_logical_replication_workers = 0
log_checkpoints = off
timezone = 'UTC'
`;
