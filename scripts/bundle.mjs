import { cp, readFile, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { transform } from '@swc/core';
import { build } from 'esbuild';
import { lazyCatalogue } from './lazy-catalogue.mjs';
import { writeLicences } from './licences.mjs';
import swcOptions from './swc-options.js';

/** NestJS and TypeORM read decorator metadata, which esbuild does not write. */
const decoratorMetadata = {
  name: 'decorator-metadata',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!/^\s*@\w/m.test(source)) return undefined;
      const { code } = await transform(source, { ...swcOptions, filename: path });
      return { contents: code };
    });
  },
};

/** Workflow expressions run this source inside their sandbox. */
const momentAsText = {
  name: 'moment-as-text',
  setup(bundler) {
    bundler.onLoad({ filter: /moment\.min\.js$/ }, async ({ path }) => ({
      contents: await readFile(path),
      loader: 'text',
    }));
  },
};

/** Leaves out what libraries load only for features that we do not use. */
const unusedPeers = {
  name: 'unused-peers',
  setup(bundler) {
    // The worker brings this driver for SQL tasks; TypeORM would make every process load it.
    bundler.onResolve({ filter: /^mysql2$/ }, ({ importer }) =>
      importer.includes('/node_modules/typeorm/') ? { external: true } : undefined,
    );
    // `z.locales` would have every process and thread load all sixty of zod's translations.
    bundler.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: "export { default as zhCN } from './zh-CN.js';",
    }));
    bundler.onResolve({ filter: /^[^.]/ }, async ({ path, kind, importer, resolveDir }) => {
      if (kind !== 'dynamic-import' || !importer.includes('/node_modules/')) return undefined;
      const { errors } = await bundler.resolve(path, { kind, resolveDir });
      return errors.length > 0 ? { external: true } : undefined;
    });
  },
};

export const plugins = [decoratorMetadata, momentAsText, unusedPeers];

/** The page of API documentation serves these from the package's folder, which it looks up at run time. */
async function copySwaggerUi(output) {
  const source = dirname(createRequire(resolve('apps/server/package.json')).resolve('swagger-ui-dist'));
  const files = ['swagger-ui-bundle.js', 'swagger-ui.css', 'LICENSE'];
  for (const file of files) await cp(join(source, file), join(output, 'node_modules/swagger-ui-dist', file));
}

/** PostgreSQL's parser reads its WebAssembly from beside its chunk. */
async function copySqlParser(output) {
  const file = 'libpg-query.wasm';
  const source = createRequire(resolve('packages/sql-tables/package.json')).resolve(
    `libpg-query/wasm/${file}`,
  );
  await cp(source, join(output, file));
}

/** Every command pays for what the entry imports outright, and zod alone adds a fifth to its start. */
function refuseSlowStart({ outputs }) {
  const loaded = new Set(Object.keys(outputs).filter((path) => path.endsWith('/main.mjs')));
  for (const path of loaded) {
    if (Object.keys(outputs[path].inputs).some((input) => input.includes('/node_modules/zod/')))
      throw new Error(
        "The CLI loads zod at its start. Import only types from core's API, or use `import()`.",
      );
    for (const { path: next, kind, external } of outputs[path].imports)
      if (kind === 'import-statement' && !external) loaded.add(next);
  }
}

/** Bundles the CLI, server and worker with their libraries. Each `import()` becomes a chunk that loads on demand. */
export async function bundle(output) {
  await rm(output, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: {
      main: 'apps/cli/src/main.ts',
      'sign-off': 'apps/worker/src/server/sign-off-main.ts',
      forecast: 'packages/engine/src/features/forecast/thread-main.ts',
      planning: 'packages/engine/src/planning-thread.ts',
      'sql-tables': 'packages/sql-tables/src/parser-main.ts',
    },
    outdir: output,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    // Node keeps the source in memory. Names are not minified, for stack traces and for the frameworks that read them.
    // `keepNames` is off: it defines a property on every closure that is made, which slows dispatch.
    minifyWhitespace: true,
    lineLimit: 160,
    legalComments: 'none',
    // CommonJS libraries expect these.
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
    define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
    plugins: [...plugins, lazyCatalogue],
    logLevel: 'warning',
    metafile: true,
  });
  refuseSlowStart(metafile);
  await copySwaggerUi(output);
  await copySqlParser(output);
  writeLicences(Object.keys(metafile.inputs), output);
}
