import { type Command, Help } from 'commander';
import { help } from '../help';
import { widthOf } from './print';

const TITLES: Record<string, string> = {
  'Usage:': help('Usage:', '用法：'),
  'Arguments:': help('Arguments:', '参数：'),
  'Options:': help('Options:', '选项：'),
  'Commands:': help('Commands:', '命令：'),
};

const standard = new Help();

/** Translates the words that commander itself puts into `--help`. Commands that are added later inherit this. */
export function withTranslatedHelp(program: Command): Command {
  const description = help('display help for command', '显示命令的帮助');
  return program
    .helpOption('-h, --help', description)
    .helpCommand('help [command]', description)
    .configureHelp({
      displayWidth: widthOf,
      styleTitle: (title) => TITLES[title] ?? title,
      optionDescription: (option) =>
        standard.optionDescription(option).replace(/ \(default: (.*)\)$/, help('$&', '（默认：$1）')),
    });
}
