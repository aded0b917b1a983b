export const TICK = { fill: 'var(--muted)', fontSize: 11 };

export const TOOLTIP = {
  cursor: { fill: 'var(--sunken)' },
  contentStyle: { background: 'var(--raised)', borderColor: 'var(--line)', borderRadius: 6 },
  itemStyle: { color: 'var(--text)' },
  separator: ' · ',
};
