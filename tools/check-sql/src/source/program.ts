import { readFileSync } from 'node:fs';
import ts from 'typescript';

/** Compiles files with the repository's settings: unless they are named, all of the product's but the console's. */
export function createProgram(files?: string[]): ts.Program {
  const config: unknown = JSON.parse(readFileSync('tsconfig.json', 'utf8'));
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
  const isProduct = (file: string): boolean =>
    /\/(apps|packages)\/[^/]+\/src\//.test(file.slice(process.cwd().length));
  return ts.createProgram(files ?? fileNames.filter(isProduct), options);
}
