const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** A whole number that a double cannot hold becomes text, as it does in a column of its own. */
export function parseJsonCell(json: string): unknown {
  const isTooLong = (token: string): boolean => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  try {
    return JSON.parse(json.replace(STRING_OR_NUMBER, (token) => (isTooLong(token) ? `"${token}"` : token)));
  } catch {
    // MariaDB calls some text JSON that is not, such as a result that it cut short.
    return json;
  }
}
