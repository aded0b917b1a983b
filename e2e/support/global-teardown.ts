export default function tearDown(): Promise<void> {
  return globalThis.stopTestStores();
}
