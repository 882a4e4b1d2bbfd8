// A stack that was deployed from a release must update in place. `npm run test:deploy` makes such an update.
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { synth } from '../../support/template.ts';

const RELEASE = 'test/fixtures/stacks/0.1.0';
const released = JSON.parse(readFileSync(`${RELEASE}/template.json`, 'utf8'));
const current = synth(`${RELEASE}/botsight.yaml`).template.toJSON();

/** Add a property only if CloudFormation's reference does not say "Update requires: Replacement" of it. */
const UPDATES_IN_PLACE = {
  'AWS::CloudWatch::Alarm': ['AlarmDescription'],
  'AWS::CloudWatch::Dashboard': ['DashboardBody'],
  'AWS::IAM::ManagedPolicy': ['PolicyDocument'],
  'AWS::IAM::Policy': ['PolicyDocument'],
  'AWS::Lambda::EventSourceMapping': ['BatchSize'],
  'AWS::Lambda::Function': ['Code', 'Environment', 'MemorySize', 'Timeout'],
  // A new Chromium is a new version of the layer, which holds nothing of the user's.
  'AWS::Lambda::LayerVersion': ['Content'],
  'AWS::S3::Bucket': ['LifecycleConfiguration'],
};

test('every resource keeps its logical id and its type, and every output its value', () => {
  const types = Object.entries(released.Resources).map(([id, { Type }]) => [id, { Type }]);
  expect(current.Resources).toMatchObject(Object.fromEntries(types));
  expect(current.Outputs).toMatchObject(released.Outputs);
});

test('no property changes that could replace its resource', () => {
  const risky = Object.entries(released.Resources).flatMap(([id, { Type, Properties: before = {} }]) => {
    const after = current.Resources[id].Properties ?? {};
    const changed = Object.keys({ ...before, ...after }).filter(
      (name) => !isDeepStrictEqual(before[name], after[name]),
    );
    return changed.filter((name) => !UPDATES_IN_PLACE[Type]?.includes(name)).map((name) => `${id}.${name}`);
  });
  expect(risky).toEqual([]);
});
