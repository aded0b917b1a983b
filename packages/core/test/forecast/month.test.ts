import { simulateMonth } from '../support/month';

test("over a month, the 22:00 forecast is within 5% of the run's length, and nine misses in ten are warned of", () => {
  const month = simulateMonth({ seed: 3, slowdowns: true });
  expect(month.medianError).toBeLessThan(0.05);
  expect(month.misses).toBeGreaterThan(50);
  expect(month.warned / month.misses).toBeGreaterThanOrEqual(0.9);
  expect(month.falseAlarms / (month.deadlines - month.misses)).toBeLessThan(0.2);
});
