// What no emulator shows is asserted on the template.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Annotations, Match } from 'aws-cdk-lib/assertions';
import { SecurityGroup, Vpc } from 'aws-cdk-lib/aws-ec2';
import { Key } from 'aws-cdk-lib/aws-kms';
import { Bucket } from 'aws-cdk-lib/aws-s3';
import { afterEach, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { STAGES, TOPOLOGY } from '../../../shared/pipeline/topology.ts';
import { logicalIdOf, synth } from '../../support/template.ts';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const { template, resource, properties, statements, ofType, mayUse } = synth({
  crawls: [{ name: 'shop', schedule: 'cron(0 3 ? * MON *)', seeds: 'https://shop.example/', secret: 'shop/login' }],
  logs: { bucket: 'access-logs', prefix: 'edge/' },
  email: 'seo@example.com',
});

test.each(STAGES)('%s may loop, reports failures by message, and has a dead-letter queue', (stage) => {
  const { timeoutSeconds, workers } = TOPOLOGY[stage];
  expect(properties(`${stage}Function`)).toMatchObject({
    Runtime: 'nodejs24.x',
    RecursiveLoop: 'Allow',
    Timeout: timeoutSeconds,
  });
  const mapping = properties(`${stage}FunctionSqsEventSource.+`);
  expect(mapping).toMatchObject({
    BatchSize: stage === 'fetch' ? 10 : 1,
    FunctionResponseTypes: ['ReportBatchItemFailures'],
    ScalingConfig: { MaximumConcurrency: workers },
  });
  expect(mapping.MaximumBatchingWindowInSeconds).toBeUndefined();
  expect(properties(`${stage}Queue`).VisibilityTimeout).toBeGreaterThanOrEqual(6 * timeoutSeconds);
  expect(JSON.stringify(properties(`${stage}Queue`).RedrivePolicy)).toContain(`${stage}DeadLetters`);
  expect(JSON.stringify(properties(`${stage}DeadLetterAlarm`).Dimensions)).toContain(`${stage}DeadLetters`);
  expect(properties(`${stage}Logs`).RetentionInDays).toBe(30);
});

test('it fits the quotas of a new account, with no function but its four', () => {
  const functions = ofType('AWS::Lambda::Function');
  expect(functions).toHaveLength(4);
  expect(functions.filter((lambda) => lambda.MemorySize > 3008 || 'ReservedConcurrentExecutions' in lambda)).toEqual(
    [],
  );
  const caps = ofType('AWS::Lambda::EventSourceMapping').map(({ ScalingConfig }) => ScalingConfig.MaximumConcurrency);
  expect(caps.reduce((sum, cap) => sum + cap)).toBeLessThanOrEqual(10);
});

test('render can write only its own data', () => {
  const actions = new Set(statements('render').flatMap(({ Action }) => Action));
  expect([...actions].filter((action) => !/^(sqs|logs):/.test(action)).sort()).toEqual([
    's3:AbortMultipartUpload',
    's3:GetObject',
    's3:ListBucket',
    's3:PutObject',
    'secretsmanager:GetSecretValue',
  ]);
  expect(mayUse('render', 's3:PutObject').sort()).toEqual([
    '/crawls/*/data/cache/render/*',
    '/crawls/*/data/render/*',
    '/crawls/*/warc/render-*',
  ]);
  expect(properties('renderRole').ManagedPolicyArns).toBeUndefined();
});

test('only discover deletes, and verify the cache and its own earlier results; nothing deletes a WARC file', () => {
  const deletable = STAGES.map((stage) => mayUse(stage, 's3:DeleteObject').sort());
  expect(deletable).toEqual([
    ['/crawls/*/data/*'],
    [],
    [],
    [
      '/athena/tables/*',
      '/crawls/*/data/cache/*',
      '/crawls/*/data/drafts/*',
      '/crawls/*/links.csv*',
      '/crawls/*/tables/*',
    ],
  ]);
});

test('the table, the secret and the access logs are each open only to the stages that use them', () => {
  const holders = (action) => STAGES.filter((stage) => mayUse(stage, action).length > 0);
  expect(holders('dynamodb:GetItem')).toEqual(['discover']);
  expect(holders('secretsmanager:GetSecretValue')).toEqual(['fetch', 'render']);
  expect(mayUse('fetch', 'secretsmanager:GetSecretValue')).toEqual([':secret:shop/login-??????']);
  expect(STAGES.filter((stage) => mayUse(stage, 's3:GetObject').includes(':s3:::access-logs/edge/*'))).toEqual([
    'verify',
  ]);
  expect(
    STAGES.flatMap(statements).filter(({ Action, Resource }) => Resource === '*' || `${Action}`.includes('*')),
  ).toEqual([]);
});

test('results are private, encrypted and kept, and everything demands TLS', () => {
  for (const kept of ['Results', 'ResultsPolicy', 'Frontier']) expect(resource(kept).DeletionPolicy).toMatch(/^Retain/);
  const { PublicAccessBlockConfiguration, BucketEncryption, LifecycleConfiguration } = properties('Results');
  expect(Object.values(PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
  expect(JSON.stringify(BucketEncryption)).toContain('AES256');
  expect(LifecycleConfiguration.Rules).toMatchObject([
    { AbortIncompleteMultipartUpload: { DaysAfterInitiation: 1 } },
    { Prefix: 'crawls/', ExpirationInDays: 90 },
    { Prefix: 'athena/', ExpirationInDays: 90 },
  ]);
  template.allResourcesProperties('AWS::SQS::Queue', { SqsManagedSseEnabled: true });
  const tlsOnly = Match.objectLike({ Effect: 'Deny', Condition: { Bool: { 'aws:SecureTransport': 'false' } } });
  for (const [type, count] of [
    ['AWS::S3::BucketPolicy', 1],
    ['AWS::SQS::QueuePolicy', 8],
    ['AWS::SNS::TopicPolicy', 2],
  ]) {
    template.resourcePropertiesCountIs(type, { PolicyDocument: { Statement: Match.arrayWith([tlsOnly]) } }, count);
  }
});

test('errors, deaths and untaken messages ring alarms, and discover can publish their cause', () => {
  expect(properties('FailedWork')).toMatchObject({ MetricName: 'FailedMessages', Period: 60, Threshold: 1 });
  for (const stage of STAGES) {
    expect(properties(`${stage}DeathAlarm`)).toMatchObject({ MetricName: 'Errors', Period: 60 });
    if (stage === 'discover') continue;
    const { Metrics, EvaluationPeriods } = properties(`${stage}UntakenAlarm`);
    expect(JSON.stringify(Metrics)).toContain(`${stage}Queue`);
    expect(EvaluationPeriods * 60).toBeGreaterThan(TOPOLOGY[stage].timeoutSeconds);
  }
  const { BOTSIGHT_DIGEST_TOPIC, BOTSIGHT_ALARM_TOPIC } = properties('discoverFunction').Environment.Variables;
  expect(new Set(mayUse('discover', 'sns:Publish'))).toEqual(new Set([BOTSIGHT_DIGEST_TOPIC, BOTSIGHT_ALARM_TOPIC]));
});

test('each schedule has a rule and an alarm, and every alarm can reach its topic', () => {
  expect(ofType('AWS::Events::Rule').map(({ ScheduleExpression }) => ScheduleExpression)).toEqual([
    'rate(1 minute)',
    'cron(0 3 ? * MON *)',
    'cron(30 2 * * ? *)',
  ]);
  template.resourcePropertiesCountIs('AWS::CloudWatch::Alarm', { MetricName: 'FailedInvocations' }, 2);
  expect(properties('StalledCrawl')).toMatchObject({ TreatMissingData: 'breaching' });
  template.allResourcesProperties('AWS::CloudWatch::Alarm', {
    AlarmActions: [{ Ref: Match.stringLikeRegexp('Alarms') }],
  });
  expect(JSON.stringify(properties('AlarmsPolicy'))).toContain('cloudwatch.amazonaws.com');
  template.resourceCountIs('AWS::SNS::Subscription', 2);
  template.resourceCountIs('AWS::CloudWatch::Dashboard', 1);
});

test('all rules share one statement in the policy of their queue, which is there before they first fire', () => {
  expect(properties('discoverQueuePolicy').PolicyDocument.Statement).toMatchObject([
    { Effect: 'Deny' },
    { Effect: 'Allow', Principal: { Service: 'events.amazonaws.com' }, Condition: { ArnLike: expect.anything() } },
  ]);
  expect(resource('Crawlshop').DependsOn).toContainEqual(expect.stringContaining('discoverQueuePolicy'));
});

test.each(STAGES)("a schedule's rule is made only once %s has the config that names it", (stage) => {
  expect(resource('Crawlshop').DependsOn).toContainEqual(expect.stringMatching(logicalIdOf(`${stage}Function`)));
});

test('Chromium is a layer on x86, and discover carries the schedules', () => {
  expect(properties('renderFunction')).toMatchObject({ Architectures: ['x86_64'], Layers: [expect.anything()] });
  expect(existsSync(join(resource('renderChromium').Metadata['aws:asset:path'], 'chromium.br'))).toBe(true);
  const deployed = join(resource('discoverFunction').Metadata['aws:asset:path'], 'deployment.json');
  expect(JSON.parse(readFileSync(deployed, 'utf8')).schedules).toMatchObject([{ plan: { schedule: 'shop' } }]);
});

test('a new VPC has one fixed address and holds only the stages that contact sites', () => {
  const inVpc = synth({ vpc: 'new' });
  expect(STAGES.filter((stage) => inVpc.properties(`${stage}Function`).VpcConfig)).toEqual(['fetch', 'render']);
  const [address] = inVpc.template.toJSON().Outputs.BotsightEgressAddress.Value['Fn::GetAtt'];
  expect(inVpc.ofType('AWS::EC2::NatGateway')).toMatchObject([
    { AllocationId: { 'Fn::GetAtt': [address, 'AllocationId'] } },
  ]);
  expect(inVpc.ofType('AWS::Events::Rule')).toHaveLength(1);
});

test('Athena has a scan limit that no client can lift, and only verify changes what it reads', () => {
  expect(properties('AthenaWorkGroup')).toMatchObject({
    Name: 'botsight',
    WorkGroupConfiguration: { BytesScannedCutoffPerQuery: 10 * 2 ** 30, EnforceWorkGroupConfiguration: true },
  });
  expect(properties('AthenaTablepages').TableInput.PartitionKeys).toMatchObject([{ Name: 'crawl' }]);
  expect(properties('AthenaQueryindexableovertime').WorkGroup.Ref).toMatch(logicalIdOf('AthenaWorkGroup'));
  expect(properties('verifyFunction').Environment.Variables.BOTSIGHT_DATABASE).toBe('botsight');
  const writes = (folder) => STAGES.filter((stage) => mayUse(stage, 's3:PutObject').includes(folder));
  expect([writes('/athena/tables/*'), writes('/history/*')]).toEqual([['verify'], ['verify']]);
  expect(JSON.stringify(properties('AthenaAnalyst'))).not.toMatch(/crawls\/|sqs:|dynamodb:/);
});

const KEY = 'arn:aws:kms:us-east-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab';

test('the config sets memory and workers, and attaches a bucket, a table, a key, subnets and security groups', () => {
  const own = synth({
    stages: { render: { memoryMb: 4096, workers: 20 }, verify: { workers: 4 } },
    bucket: 'kept-results',
    table: 'kept-frontier',
    kmsKey: KEY,
    vpc: 'vpc-0a',
    subnets: ['subnet-0b', 'subnet-0c'],
    securityGroups: 'sg-0d',
    athena: { name: 'seo', scanLimitGb: 0.5 },
  });
  const shapeOf = (stage) => [
    own.properties(`${stage}Function`).MemorySize,
    own.properties(`${stage}FunctionSqsEventSource.+`).ScalingConfig.MaximumConcurrency,
  ];
  expect([shapeOf('render'), shapeOf('verify')]).toEqual([
    [4096, 20],
    [TOPOLOGY.verify.memoryMb, 4],
  ]);
  const made = ['S3::Bucket', 'S3::BucketPolicy', 'DynamoDB::Table', 'KMS::Key', 'EC2::SecurityGroup'];
  expect(made.flatMap((type) => own.ofType(`AWS::${type}`))).toEqual([]);
  expect(own.template.toJSON().Outputs).toMatchObject({
    BotsightBucket: { Value: 'kept-results' },
    BotsightTable: { Value: 'kept-frontier' },
    BotsightAthena: { Value: 'seo' },
  });
  expect(own.properties('fetchFunction').VpcConfig).toEqual({
    SubnetIds: ['subnet-0b', 'subnet-0c'],
    SecurityGroupIds: ['sg-0d'],
  });
  expect(own.mayUse('discover', 'dynamodb:PutItem')).toEqual([':table/kept-frontier']);
  for (const stage of STAGES) expect(own.mayUse(stage, 'kms:Decrypt')).toEqual([KEY]);
  for (const user of ['Operator', 'AthenaAnalyst', 'Digests'])
    expect(JSON.stringify(own.properties(user))).toContain(KEY);
  expect(own.properties('AthenaWorkGroup').WorkGroupConfiguration).toMatchObject({
    BytesScannedCutoffPerQuery: 2 ** 29,
    ResultConfiguration: {
      OutputLocation: 's3://kept-results/athena/results/',
      EncryptionConfiguration: { KmsKey: KEY },
    },
  });
  Annotations.fromStack(own.stack).hasNoWarning('*', Match.anyValue());
});

test("the construct's resources take the place of the config's, and a key encrypts what the stack makes", () => {
  const own = synth({ bucket: 'in-config', subnets: 'subnet-0b', athena: false }, (stack) => {
    const vpc = Vpc.fromVpcAttributes(stack, 'Vpc', { vpcId: 'vpc-0a', availabilityZones: ['us-east-1a'] });
    return {
      vpc,
      securityGroups: [SecurityGroup.fromSecurityGroupId(stack, 'Group', 'sg-0e')],
      bucket: Bucket.fromBucketName(stack, 'Bucket', 'in-props'),
      kmsKey: Key.fromKeyArn(stack, 'Key', KEY),
    };
  });
  expect(own.properties('renderFunction')).toMatchObject({
    Environment: { Variables: { BOTSIGHT_BUCKET: 'in-props' } },
    VpcConfig: { SubnetIds: ['subnet-0b'], SecurityGroupIds: ['sg-0e'] },
  });
  expect(own.properties('Frontier').SSESpecification.KMSMasterKeyId).toBe(KEY);
  expect(own.ofType('AWS::Glue::Database')).toEqual([]);
  expect(own.mayUse('verify', 's3:PutObject')).toContain(':s3:::in-props/history/*');
});

test.each([{ subnets: 'subnet-0b' }, { vpc: 'new', securityGroups: 'sg-0d' }])('%j is refused', (config) => {
  expect(() => synth(config)).toThrow('give the id of their VPC too');
});

test.each([
  ['arm64', 'arm64'],
  ['x64', 'x86_64'],
])('on LocalStack on %s, render stays x86 and carries Chromium, and there is no Athena', (machine, others) => {
  // Read only to recognise LocalStack. A synth makes no call.
  vi.stubEnv('AWS_ENDPOINT_URL', 'http://127.0.0.1:4566');
  vi.spyOn(process, 'arch', 'get').mockReturnValue(machine);
  const local = synth({ kmsKey: KEY });
  const architectures = STAGES.flatMap((stage) => local.properties(`${stage}Function`).Architectures);
  expect(architectures).toEqual([others, others, 'x86_64', others]);
  const { Properties, Metadata } = local.resource('renderFunction');
  expect(Properties.Layers).toBeUndefined();
  const pack = Properties.Environment.Variables.BOTSIGHT_CHROMIUM_PACK.replace('/var/task', Metadata['aws:asset:path']);
  expect(existsSync(join(pack, 'chromium.br'))).toBe(true);
  expect(local.ofType('AWS::Glue::Database')).toEqual([]);
  expect(JSON.stringify(local.properties('Results').BucketEncryption)).toContain(KEY);
});

test("LocalStack's recipe pins its image, and keeps each function's architecture", () => {
  const { image, environment } = parse(readFileSync('docs/localstack.compose.yaml', 'utf8')).services.localstack;
  expect(image).toMatch(/\d+\.\d+\.\d+/);
  expect(environment).not.toHaveProperty('LAMBDA_IGNORE_ARCHITECTURE');
  expect(environment.LAMBDA_EVENT_SOURCE_MAPPING_MAX_BACKOFF_ON_EMPTY_POLL_SEC).toBeLessThan(1);
  expect(environment.DISABLE_TRANSPARENT_ENDPOINT_INJECTION).toBe(1);
});
