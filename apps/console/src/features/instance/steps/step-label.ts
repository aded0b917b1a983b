/** A turn of a loop is named like `^sub+for-0=x=1=abc`, and reads better as `x = abc`. */
export function stepLabel(name: string): string {
  const turn = /^\^sub\+for-(\d+=.+)$/.exec(name)?.[1];
  if (!turn) return name.replace(/^\^sub(?=\+)/, '');
  return turn
    .split('&')
    .map((variable) => decodeURIComponent(variable.replace(/^\d+=(.*?)=\d+=/, '$1 = ')))
    .join(', ');
}
