import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

/** An area is searched as text first, so that only one which mentions the code is compiled. */
const LOOK_UP = `
const entries = new Map();
export const CATALOGUE = new Proxy({}, {
  get(_, code) {
    for (const source of areas) {
      if (entries.has(code)) break;
      if (!source.includes(code + ':')) continue;
      const area = new Function(source + ';return Object.values(area)[0]')();
      for (const [name, entry] of Object.entries(area)) entries.set(name, entry);
      areas.delete(source);
    }
    return entries.get(code);
  },
});`;

/**
 * An esbuild plugin that keeps each area of the catalogue as text until one of its messages is needed. Compiling them
 * all would add a tenth to the start of every command, and most commands say two or three things.
 */
export const lazyCatalogue = {
  name: 'lazy-catalogue',
  setup(bundler) {
    bundler.onLoad({ filter: /core\/src\/messages\/catalogue\.ts$/ }, async ({ path }) => {
      const folder = path.replace(/\.ts$/, '');
      const { outputFiles } = await build({
        entryPoints: readdirSync(folder).map((name) => join(folder, name)),
        bundle: true,
        minify: true,
        globalName: 'area',
        outdir: folder,
        write: false,
      });
      const areas = JSON.stringify(outputFiles.map(({ text }) => text));
      return { contents: `const areas = new Set(${areas});${LOOK_UP}` };
    });
  },
};
