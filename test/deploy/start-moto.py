"""Starts moto on a free loopback port, prints the port, and serves until standard input closes."""
import logging
import re
import sys
import threading
import warnings
from fnmatch import fnmatchcase

from moto.awslambda.models import LambdaBackend, LambdaFunction
from moto.cloudformation import parsing
from moto.cloudformation.responses import CloudFormationResponse
from moto.core.authorization import ActionAuthenticatorMixin
from moto.core.responses import ActionResult
from moto.dynamodb.responses import DynamoHandler
from moto.glue.models import GlueBackend
from moto.glue.responses import GlueResponse
from moto.iam.access_control import IAMPolicyStatement, IAMRequestBase
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from moto.s3.responses import S3Response
from moto.secretsmanager.responses import SecretsManagerResponse
from moto.sns.responses import SNSResponse
from moto.sqs.models import sqs_backends
from werkzeug.serving import make_server

# moto would hand each message to its function, in Docker. The test runs the functions itself.
create_mapping = LambdaBackend.create_event_source_mapping


def create_idle_mapping(self, spec):
    mapping = create_mapping(self, spec)
    for queue in sqs_backends[self.account_id][self.region_name].queues.values():
        queue.lambda_event_source_mappings.clear()
    return mapping


def refuse_to_invoke(self, event=None):
    raise NotImplementedError("This moto runs no functions")


LambdaBackend.create_event_source_mapping = create_idle_mapping
LambdaFunction._invoke_lambda = refuse_to_invoke

update_resource = parsing.parse_and_update_resource


def update_in_place(name, json, resources, **where):
    """moto forgets a resource that it cannot update, and makes some anew on any change. CloudFormation does neither."""
    is_made_anew = json["Type"] in ("AWS::SNS::Topic", "AWS::CloudWatch::Dashboard")
    return (not is_made_anew and update_resource(name, json, resources, **where)) or resources[name]


parsing.parse_and_update_resource = update_in_place
# It drops a function's layers on creation, and fails on them in an update. The test reads them from the template.
LambdaFunction._get_layers_data = lambda self, arns: []

# Trino sends an empty expression to mean none, and expects the list of unprocessed keys.
get_partitions = GlueBackend.get_partitions
GlueBackend.get_partitions = lambda self, database, table, expression: (
    get_partitions(self, database, table, expression or None)
)
batch_get_partition = GlueResponse.batch_get_partition
GlueResponse.batch_get_partition = lambda self: ActionResult({**batch_get_partition(self).result, "UnprocessedKeys": []})

# Once IAM is enforced, the key named test still stands for the account's owner.
authorize = ActionAuthenticatorMixin._authenticate_and_authorize_action


def is_role(request):
    return "Credential=test/" not in request.headers.get("Authorization", "")


ActionAuthenticatorMixin._authenticate_and_authorize_action = lambda self, *args: is_role(self) and authorize(self, *args)

# Where moto's IAM names a resource or an action otherwise than AWS does.
DynamoHandler._determine_resource = lambda self: (
    f"arn:aws:dynamodb:{self.region}:{self.current_account}:table/{self.body.get('TableName')}"
)
GlueResponse._determine_resource = lambda self: (
    f"arn:aws:glue:{self.region}:{self.current_account}:table/{self._get_param('DatabaseName')}/"
    f"{self._get_param('TableName') or self._get_param('Name')}"
)
SNSResponse._determine_resource = lambda self: self._get_param("TopicArn") or "*"
SecretsManagerResponse._determine_resource = lambda self: getattr(
    self.backend.secrets.get(self._get_param("SecretId") or ""), "arn", "*"
)
CloudFormationResponse._determine_resource = lambda self: next(
    (stack.stack_id for stack in self.cloudformation_backend.stacks.values() if stack.name == self._get_param("StackName")),
    "*",
)
IAMPolicyStatement._match = staticmethod(lambda pattern, value: fnmatchcase(value, pattern) or None)
check_action = IAMRequestBase.check_action_permitted


def check_action_as_aws_names_it(self, resource):
    self._action = re.sub(r"^(sqs:\w+)Batch$", r"\1", self._action)
    check_action(self, resource)


IAMRequestBase.check_action_permitted = check_action_as_aws_names_it
authorize_s3 = S3Response._authenticate_and_authorize_s3_action


def authorize_each_deleted_key(self, bucket_name=None, key_name=None):
    """AWS checks DeleteObjects key by key, and moto against the bucket."""
    deletes_keys = self.method == "POST" and self.is_delete_keys()
    for key in re.findall(r"<Key>(.*?)</Key>", str(self.body)) if deletes_keys else [key_name]:
        authorize_s3(self, bucket_name, key)


S3Response._authenticate_and_authorize_s3_action = authorize_each_deleted_key
# moto works out a wrong signature for a query that holds a slash. The key still decides whose policies apply.
IAMRequestBase.check_signature = lambda self: None
# moto knows no request's condition keys, and would deny whatever has a condition.
IAMPolicyStatement._check_conditions = lambda self, values: True

# It warns of each resource type that it skips. The template tests cover those.
logging.disable(logging.WARNING)
warnings.simplefilter("ignore")
server = make_server("127.0.0.1", 0, DomainDispatcherApplication(create_backend_app), threaded=True)
threading.Thread(target=server.serve_forever, daemon=True).start()
print(server.port, flush=True)
sys.stdin.read()
