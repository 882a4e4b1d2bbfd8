import { App, Stack } from 'aws-cdk-lib';
import { Bucket } from 'aws-cdk-lib/aws-s3';
import { CloudAssembly } from 'aws-cdk-lib/cx-api';
import { AwsSolutionsChecks } from 'cdk-nag';
import { afterAll, expect, test } from 'vitest';
import { Botsight } from '../../dist/cdk.js';

// CDK does this when the process exits, but Vitest kills its workers.
afterAll(() => CloudAssembly.cleanupTemporaryDirectories());

const everything = {
  crawls: [{ name: 'shop', schedule: 'rate(1 day)', seeds: 'https://shop.example/', secret: 'shop' }],
  logs: { bucket: 'access-logs' },
  vpc: 'new',
  kmsKey: 'arn:aws:kms:us-east-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab',
};

function violations(fill) {
  const app = new App();
  fill(new Stack(app, 'botsight'));
  return new AwsSolutionsChecks(app).validateScope(app).violations;
}

test.each([{}, everything])('cdk-nag finds nothing that has no waiver, with the config %j', (config) => {
  expect(violations((stack) => new Botsight(stack, 'Botsight', { config }))).toEqual([]);
});

test('the waivers do not cover the rest of the stack', () => {
  const found = violations((stack) => [new Botsight(stack, 'Botsight'), new Bucket(stack, 'Other')]);
  expect(found.map(({ ruleName }) => ruleName)).toContain('AwsSolutions-S1');
});
