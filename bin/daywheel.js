#!/usr/bin/env node
void import('../dist/node/main.mjs');
