// What `npx cdk` runs in a clone.
import { existsSync } from 'node:fs';
import { App, Stack } from 'aws-cdk-lib';
import { UsageError } from '../../shared/model/errors.ts';
import { Botsight } from './index.ts';
import { loadConfig } from './load-config.ts';
import { needsLookup } from './network.ts';

const DEFAULT_CONFIG = 'botsight.yaml';
const STACK_NAME = /^[a-z][a-z\d-]{0,127}$/i;

const app = new App();
try {
  const config = app.node.tryGetContext('config') ?? (existsSync(DEFAULT_CONFIG) ? DEFAULT_CONFIG : {});
  // Only looking a VPC up needs an account. Any other stack synthesizes without credentials.
  const looksUp = needsLookup(loadConfig(config).config);
  const name = app.node.tryGetContext('name') ?? 'botsight';
  if (!STACK_NAME.test(name)) throw new UsageError('name: expected a letter, then letters, digits or hyphens');
  const stack = new Stack(app, name, {
    description: 'botsight: crawls sites as Googlebot is documented to',
    env: looksUp ? { account: process.env.CDK_DEFAULT_ACCOUNT, region: process.env.CDK_DEFAULT_REGION } : {},
  });
  new Botsight(stack, 'Botsight', { config });
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(`botsight: ${error.message}`);
  process.exit(2);
}
