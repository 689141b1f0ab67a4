const project = (displayName, folders, options) => ({
  displayName,
  testMatch: [`<rootDir>/test/${folders}/**/*.test.ts`],
  roots: ['<rootDir>/test'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023', parser: { syntax: 'typescript' } } }] },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  ...options,
});
const startedBy = (setup) => ({
  globalSetup: `<rootDir>/test/support/${setup}.js`,
  globalTeardown: '<rootDir>/test/support/stopTestStore.js',
});

export default {
  // Most tests wait on a server, so Jest's default of one worker fewer than the cores would leave one idle.
  maxWorkers: 2,
  projects: [
    project('unit', '{methods,formats}'),
    project('integration', 'integration', startedBy('startCluster')),
    project('system', 'system', startedBy('startCluster')),
    project('browser', 'browser', startedBy('startCluster')),
    project('endurance', 'endurance', startedBy('startCluster')),
    project('installs', 'installs', startedBy('startCluster')),
    project('reference', 'reference', startedBy('startReferenceServer')),
  ],
};
