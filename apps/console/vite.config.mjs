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
    license: { fileName: 'licences.md' },
  },
});
