import { LogIntake } from '../src/runtime/logs/intake';

test('large batches take turns up to a bound, past which they are turned away, and a small one passes them', async () => {
  const intake = new LogIntake();
  let open = () => {};
  const gate = new Promise<void>((resolve) => (open = resolve));
  const store = jest.fn(() => gate);
  const waiting = Array.from({ length: 32 }, () => intake.admit(2 ** 20, store));
  await expect(intake.admit(2 ** 20, store)).rejects.toThrow('too many logs waiting');
  await intake.admit(100, async () => {});
  expect(store).toHaveBeenCalledTimes(1);
  open();
  await Promise.all(waiting);
  await intake.admit(2 ** 20, store);
  expect(store).toHaveBeenCalledTimes(33);
});
