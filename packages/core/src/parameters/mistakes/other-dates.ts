import { tryDate } from '../date-expression';

// The date expressions of DolphinScheduler and DataWorks, put into ours.

/** A format, and sums such as -1, +7*2 or -30/24/60. The 01 of yyyy-MM-01 is part of the format. */
const WITH_SUM = /^(.*?(?:[a-z]|hh24))((?: ?[-+] ?(?:0|[1-9]\d*)(?:[*/]\d+)*)+)$/i;
const FIXED_DAY = /[-/]MM-\d\d$/;
const PERIOD_ENDS = /^(month|week)_(first|last)_day$/;
const SECONDS = { d: 86_400, h: 3600, m: 60, s: 1 };

/** Our spelling of what stands in `$[...]`, if it is written in another scheduler's way. */
export function respellBrackets(expression: string): string | undefined {
  const [, name, format = '', amount = '0'] = /^(\w+)\(([^,]*)(?:,(.*))?\)$/.exec(expression) ?? [];
  const ours = name ? respellCall(name, javaFormat(format), sumOf(amount)) : respellFormat(expression);
  return ours && ours !== expression.trim() ? valid(ours) : undefined;
}

/** Our spelling of DataWorks' `${yyyymmdd-1}`, which counts from yesterday, in the format's smallest unit. */
export function respellBraces(expression: string): string | undefined {
  if (expression.includes(',')) return respellBrackets(expression) ?? valid(expression);
  const { format, amount } = split(expression);
  if (/H/.test(format)) return valid(format);
  const unit = /d/i.test(format) ? 'd' : /M/.test(format) ? 'mon' : 'y';
  const offsets = unit === 'd' ? offset(amount - 1, unit) : offset(-1, 'd') + offset(amount, unit);
  return valid(format + offsets);
}

function respellFormat(expression: string): string {
  const [first = '', ...offsets] = expression.split(',');
  const { format, amount } = split(first);
  const seconds = Math.round(amount * SECONDS.d);
  const [unit, size] = Object.entries(SECONDS).find(([, length]) => seconds % length === 0) ?? ['s', 1];
  return [format + offset(seconds / size, unit), ...offsets].join(',');
}

function respellCall(name: string, format: string, amount: number): string | undefined {
  if (name === 'add_months') return format + offset(amount, 'mon');
  if (name === 'this_day' || name === 'last_day') return format + offset(name === 'last_day' ? -1 : 0, 'd');
  const [, period, end] = PERIOD_ENDS.exec(name) ?? [];
  const shift = amount === 0 ? '' : `, '${amount}${period === 'week' ? 'w' : 'mon'}'`;
  return period && `${end}_day_of_${period}('${format}'${shift})`;
}

function split(expression: string): { format: string; amount: number } {
  const [, format = expression, sum = '0'] = (!FIXED_DAY.test(expression) && WITH_SUM.exec(expression)) || [];
  return { format: javaFormat(format), amount: sumOf(sum) };
}

function sumOf(sum: string): number {
  let total = 0;
  for (const term of sum.replaceAll(' ', '').split(/(?=[-+])/)) {
    const [first, ...factors] = term.split(/(?=[*/])/);
    total += factors.reduce(
      (value, it) => value * Number(it.slice(1)) ** (it[0] === '*' ? 1 : -1),
      Number(first),
    );
  }
  return total;
}

/** Oracle's letters have no case: mm is the month, and mi the minute. Quoted text stays. */
function javaFormat(format: string): string {
  return format
    .trim()
    .replace(
      /'[^']*'|hh(?:24)?(\W?)m[mi]|hh(?:24)?|mi|(?<=y\W?)mm|mm(?=\W?dd)/gi,
      (token, between?: string) => {
        if (token.startsWith("'")) return token;
        if (between !== undefined) return `HH${between}mm`;
        return /^h/i.test(token) ? 'HH' : /i$/i.test(token) ? 'mm' : 'MM';
      },
    );
}

function offset(amount: number, unit: string): string {
  return amount === 0 ? '' : `, ${amount > 0 ? '+' : ''}${amount}${unit}`;
}

function valid(expression: string): string | undefined {
  return typeof tryDate(expression, 0, 'UTC') === 'string' ? `$[${expression}]` : undefined;
}
