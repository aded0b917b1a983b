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
# Workflows written for Digdag close a bracket in its key's column, and have tabs inside brackets. js-yaml refuses both.
patchedDependencies:
  js-yaml@5.6.2: patches/js-yaml@5.6.2.patch
