test('a first hand with a slip in it is refused, not taken for a title', async () => {
  const { status, stderr } = await shufflekit(['hand', '--file', '-'], { input: 'AhKhQhJh1h\nAs Ks Qs Js Ts\n' });
  expect([status, stderr]).toEqual([2, expect.stringContaining('line 1')]);
});
