import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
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
            { name: 'index', tags: ['$initial'], priority: 1 },
            { name: 'tables', test: /antd\/es\/(table|input|segmented|flex|alert)\// },
          ],
        },
      },
    },
    license: { fileName: 'licences.md' },
  },
});
