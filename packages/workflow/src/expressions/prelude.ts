/** `Date` in the workflow's zone, as in Digdag. Left alone, QuickJS would use the zone of the worker's machine. */
const ZONED_DATE = String.raw`
const Utc = Date;
const shifted = (date) => new Utc(date.getTime() + offsetAt(date.getTime()));
const fromWallClock = (wall) => {
  const [before, after] = [offsetAt(wall - 864e5), offsetAt(wall + 864e5)];
  return wall - (offsetAt(wall - before) !== before && offsetAt(wall - after) === after ? after : before);
};
const parse = (text) => {
  if (/^\d{4}(-\d\d){0,2}$|(Z|GMT|UTC|:\d\d(\.\d+)? ?[+-]\d\d:?\d\d|GMT[+-]\d{4})( \(.*\))?$/.test(text)) return Utc.parse(text);
  return fromWallClock(Utc.parse(text + (/^\d{4}-.*\d[T ]\d/.test(text) ? 'Z' : ' GMT')));
};
for (const unit of ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds']) {
  Utc.prototype['get' + unit] = function () { return shifted(this)['getUTC' + unit](); };
  Utc.prototype['set' + unit] = function (...values) {
    return this.setTime(fromWallClock(shifted(this)['setUTC' + unit](...values)));
  };
}
Utc.prototype.getTimezoneOffset = function () { return -offsetAt(this.getTime()) / 6e4; };
Utc.prototype.toString = function () { return moment(this).toString(); };
globalThis.Date = new Proxy(Utc, {
  construct(_, values) {
    if (values.length > 1) return new Utc(fromWallClock(Utc.UTC(...values)));
    return typeof values[0] === 'string' ? new Utc(parse(values[0])) : new Utc(...values);
  },
  get: (_, key) => (key === 'parse' ? parse : Utc[key]),
});
`;

/** Digdag's strings are Java's too, and its files rely on that. */
const JAVA_STRINGS = `
Object.assign(String.prototype, {
  replaceAll(pattern, replacement) { return this.replace(new RegExp(pattern, 'g'), replacement); },
  matches(pattern) { return new RegExp('^(?:' + pattern + ')$').test(this); },
  contains(part) { return this.includes(part); },
  equals(other) { return String(this) === other; },
  isEmpty() { return this.length === 0; },
});
`;

/** Runs in each new context. It takes the host's two functions, and gives the one that evaluates. */
export const PRELUDE = `(offsetAt, momentSource) => {
  ${ZONED_DATE}
  ${JAVA_STRINGS}
  let loadedMoment;
  Object.defineProperty(globalThis, 'moment', {
    get() {
      if (!loadedMoment) {
        const module = {};
        new Function('module', 'exports', momentSource())(module, {});
        loadedMoment = module.exports;
      }
      return loadedMoment;
    },
  });
  return (expression, variables) => {
    const value = new Function('with (this) return (' + expression + '\\n)').call(JSON.parse(variables));
    return typeof value === 'string' ? value : value === null ? '' : (JSON.stringify(value) ?? '');
  };
}`;
