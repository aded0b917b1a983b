// Preloaded into servers and workers: their wall clock is shifted by the milliseconds in a file.
const { readFileSync } = require('node:fs');

const realNow = Date.now;
let shift = 0;
let readAt = -Infinity;

Date.now = () => {
  if (performance.now() - readAt > 20) {
    shift = Number(readFileSync(process.env.CLOCK_SHIFT_FILE, 'utf8'));
    readAt = performance.now();
  }
  return realNow() + shift;
};
