import type { Command } from 'commander';
import { createProgram } from '../src/program';

jest.mock('../src/language', () => ({ ...jest.requireActual<object>('../src/language'), language: 'zh' }));

function commandsOf(command: Command): Command[] {
  return [command, ...command.commands.flatMap(commandsOf)];
}

/** Such as `viewer, operator`: values to type, which are the same in every language. */
const CHOICES = /^\w+(, \w+)+$/;

test('under a Chinese locale, every command, option and argument is described in Chinese', () => {
  const descriptions = commandsOf(createProgram()).flatMap((command) => [
    command.description(),
    ...[...command.options, ...command.registeredArguments].map(({ description }) => description),
  ]);
  expect(descriptions.length).toBeGreaterThan(500);
  // A setting's description ends with its variable and default.
  const own = descriptions.map((text) => text.replace(/（[A-Z_]+[；）].*/, ''));
  expect(own.filter((text) => text && !CHOICES.test(text) && !/\p{sc=Han}/u.test(text))).toEqual([]);
});

test("under a Chinese locale, a page of help has none of commander's English", () => {
  const pages = commandsOf(createProgram()).map((command) => command.helpInformation());
  expect(pages[0]).toMatch(/^用法： daywheel/);
  expect(pages.filter((page) => /^[A-Z]\w+:|default: |display help|output the/m.test(page))).toEqual([]);
});
