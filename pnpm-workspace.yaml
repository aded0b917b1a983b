packages:
  - apps/*
  - packages/*
  - e2e
  - bench
  - tools/*
allowBuilds:
  '@parcel/watcher': false
  '@scarf/scarf': false
  '@swc/core': false
  esbuild: false
  msgpackr-extract: false
  unrs-resolver: false
