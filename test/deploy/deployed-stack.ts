// Deploys with the real CDK command, and then reads everything back from the account.
import { execFile, execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  CloudFormationClient,
  DescribeStackResourcesCommand,
  DescribeStacksCommand,
  GetTemplateCommand,
} from '@aws-sdk/client-cloudformation';
import { GetObjectCommand } from '@aws-sdk/client-s3';
import { SendMessageCommand } from '@aws-sdk/client-sqs';
import { parse } from 'yaml';
import { glueTables } from '../../infra/cdk/glue-tables.ts';
import { s3Client, sqsClient } from '../../shared/aws/clients.ts';
import { STAGES } from '../../shared/pipeline/topology.ts';
import { assumeRole, call, createGlueTables, python } from './emulator.ts';

const cdkIn = (cwd, ...args) =>
  promisify(execFile)(process.execPath, ['node_modules/aws-cdk/bin/cdk', ...args, '--no-notices'], { cwd });

export const cdk = (...args) => cdkIn('.', ...args);

/** Creates or updates a stack, from the clone `project`. `folder` takes the synthesized app and the downloads. */
export async function deploy(StackName, configFile, folder, project = '.') {
  const app = join(folder, 'cdk.out');
  await cdkIn(project, 'synth', '--quiet', '--output', app, '-c', `config=${configFile}`, '-c', `name=${StackName}`);
  await cdk('bootstrap', '--app', app);
  // moto gives no outputs for a change set, and does not remember a parameter's default.
  await cdk('deploy', '--app', app, '--method', 'direct', '--no-previous-parameters', '--require-approval', 'never');

  const client = new CloudFormationClient();
  const [{ Outputs, StackId }] = (await client.send(new DescribeStacksCommand({ StackName }))).Stacks;
  const { Resources } = parse((await client.send(new GetTemplateCommand({ StackName }))).TemplateBody);
  const { StackResources } = await client.send(new DescribeStackResourcesCommand({ StackName }));
  const physicalId = (id) => StackResources.find((resource) => resource.LogicalResourceId === id).PhysicalResourceId;
  const queueUrl = (arn) => physicalId(arn['Fn::GetAtt'][0]);
  const logicalId = (prefix) => Object.keys(Resources).find((id) => id.startsWith(`Botsight${prefix}`));

  const outputs = Object.fromEntries(Outputs.map(({ OutputKey, OutputValue }) => [OutputKey, OutputValue]));
  const database = outputs.BotsightAthena;
  if (database) await createGlueTables(database, glueTables(outputs.BotsightBucket, database));

  async function download({ S3Bucket, S3Key }) {
    const [, , , region, account] = StackId.split(':');
    const Bucket = S3Bucket['Fn::Sub'].replace(/\$\{AWS::AccountId}/, account).replace(/\$\{AWS::Region}/, region);
    const zip = join(folder, S3Key);
    await writeFile(zip, (await s3Client().send(new GetObjectCommand({ Bucket, Key: S3Key }))).Body);
    return zip;
  }

  async function deployedFunction(stage) {
    const id = logicalId(`${stage}Function`);
    const { Code, Layers = [] } = Resources[id].Properties;
    const mapping = Resources[logicalId(`${stage}FunctionSqsEventSource`)].Properties;
    const { Configuration } = await (await call('lambda', `/2015-03-31/functions/${physicalId(id)}`)).json();
    await disableMappings(Configuration.FunctionName);
    const zips = await Promise.all([Code, ...Layers.map(({ Ref }) => Resources[Ref].Properties.Content)].map(download));
    const emulator = Object.entries(process.env).filter(([name]) => name.startsWith('AWS_'));
    return {
      stage,
      zips,
      memoryMb: Configuration.MemorySize,
      timeoutSeconds: Configuration.Timeout,
      workers: mapping.ScalingConfig.MaximumConcurrency,
      queueUrl: queueUrl(mapping.EventSourceArn),
      environment: { ...Object.fromEntries(emulator), ...Configuration.Environment.Variables },
      credentials: await assumeRole(Configuration.Role),
      unpack(taskFolder, layerFolder) {
        for (const [index, zip] of zips.entries()) {
          execFileSync(python(), ['-m', 'zipfile', '-e', zip, index === 0 ? taskFolder : layerFolder]);
        }
      },
    };
  }

  return {
    app,
    templateFile: join(app, `${StackName}.template.json`),
    outputs,
    physicalIds: Object.fromEntries(StackResources.map((each) => [each.LogicalResourceId, each.PhysicalResourceId])),
    functions: await Promise.all(STAGES.map(deployedFunction)),
    /** Sends a rule's input to its target, as EventBridge would for an event due at `time`. */
    async fire(rule, time = new Date()) {
      const [{ Arn, Input, InputTransformer }] = Resources[logicalId(rule)].Properties.Targets;
      const event = { '$.time': time.toISOString().replace(/\.\d+/, '') };
      const fill = (_, name) => JSON.stringify(event[InputTransformer.InputPathsMap[name]]);
      const MessageBody = Input ?? InputTransformer.InputTemplate.replace(/<([\w-]+)>/g, fill);
      await sqsClient().send(new SendMessageCommand({ QueueUrl: queueUrl(Arn), MessageBody }));
    },
  };
}

/** The test runs the functions itself, where they can reach its loopback site. */
async function disableMappings(name) {
  const path = '/2015-03-31/event-source-mappings';
  const { EventSourceMappings } = await (await call('lambda', `${path}?FunctionName=${name}`)).json();
  for (const { UUID } of EventSourceMappings) {
    await call('lambda', `${path}/${UUID}`, { method: 'PUT', body: JSON.stringify({ Enabled: false }) });
  }
}
