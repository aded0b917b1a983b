import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { usedMessages } from '../../scripts/used-messages.mjs';

/** The entry is tiny, and the browser need not wait for it to learn that the frame's code comes next. */
const preloadFrame = {
  name: 'preload-frame',
  transformIndexHtml: (_html, { bundle = {} }) =>
    Object.values(bundle)
      .filter(({ name }) => name === 'frame')
      .flatMap(({ fileName, imports }) => [fileName, ...imports])
      .map((fileName) => ({
        tag: 'link',
        attrs: { rel: 'modulepreload', href: `/${fileName}` },
        injectTo: 'head',
      })),
};

export default defineConfig({
  plugins: [react(), usedMessages(), preloadFrame],
  // `vite` on its own serves the console with hot reload, against a running `daywheel start`.
  server: { proxy: { '/api/': { target: process.env.DAYWHEEL_URL ?? 'http://127.0.0.1:7420' } } },
  build: {
    assetsInlineLimit: 0,
    cssCodeSplit: false,
    reportCompressedSize: false,
    // Most pages need these, and one request is quicker than twenty small ones.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: 'index', tags: ['$initial'], priority: 2 },
            { name: 'frame', test: /src\/app\/start\.tsx/, priority: 1 },
            {
              name: 'tables',
              test: /antd\/es\/(table|input|segmented|flex|alert)\/|src\/ui\/(data-table|cursor-pager|search-input|selection|lazy-module)/,
            },
          ],
        },
      },
    },
    license: { fileName: 'licences.md' },
  },
});
