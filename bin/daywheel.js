#!/usr/bin/env node
// `require` reads the modules without a turn of the event loop for each, which starts a command sooner.
if (process.features.require_module) require('../dist/node/main.mjs');
else void import('../dist/node/main.mjs');
