import { App, Stack } from 'aws-cdk-lib';
import { Template } from 'aws-cdk-lib/assertions';
import { CloudAssembly } from 'aws-cdk-lib/cx-api';
import { afterAll } from 'vitest';
import { Botsight } from '../../dist/cdk.js';

// CDK does this when the process exits, but Vitest kills its workers.
afterAll(() => CloudAssembly.cleanupTemporaryDirectories());

export const logicalIdOf = (path) => new RegExp(`^Botsight${path}[\\dA-F]{8}$`);

/** `props` gives the construct's other properties, from resources of the same stack. */
export function synth(config, props = (_stack) => ({})) {
  const context = { 'aws:cdk:disable-asset-staging': true, 'aws:cdk:enable-asset-metadata': true };
  const stack = new Stack(new App({ context }), 'botsight');
  new Botsight(stack, 'Botsight', { config, ...props(stack) });
  const template = Template.fromStack(stack);
  const entries = Object.entries(template.toJSON().Resources);
  const resource = (name) => entries.find(([id]) => logicalIdOf(name).test(id))?.[1];
  const statements = (stage) => resource(`${stage}RoleDefaultPolicy`).Properties.PolicyDocument.Statement;
  return {
    stack,
    template,
    resource,
    statements,
    properties: (name) => resource(name).Properties,
    ofType: (type) => entries.filter(([, { Type }]) => Type === type).map(([, { Properties }]) => Properties),
    /** The literal tail of each resource on which a stage may take an action. */
    mayUse: (stage, action) =>
      statements(stage)
        .filter(({ Action, Effect }) => Effect === 'Allow' && [Action].flat().includes(action))
        .flatMap(({ Resource }) => Resource)
        .map((arn) => arn['Fn::Join']?.[1].at(-1) ?? arn),
  };
}
