"""The MCP tools and their arguments, as docs/reference.md shows them. `?` marks an optional argument."""

from support.mcp_client import McpClient

TOOL_ARGUMENTS = {
    "memory_store": "category:string title:string content:string tags?:array scope?:array",
    "memory_search": "query:string category?:string limit?:integer offset?:integer",
    "memory_update": "id:string content?:string title?:string tags?:array retired?:boolean",
    "save": "goal?:string state?:string next_action?:string blocker?:string phase?:string active_files?:array "
    "constraints?:array decisions?:array completed_steps?:array done?:boolean scope?:array",
    "load": "id?:string verify?:boolean",
    "reject": "name:string reason:string instead?:array related?:array match?:array paths?:array checks?:array "
    "examples?:object expires?:string by?:string scope?:array",
    "check": "text?:string command?:string",
    "task": "action:string title?:string id?:string",
}


def read_input_schemas(repo):
    client = McpClient(repo).initialize()
    response = client.send_message({"id": 1, "method": "tools/list"})
    client.close()
    return {tool["name"]: tool["inputSchema"] for tool in response["result"]["tools"]}


def get_primary_type(definition):
    """A type list starts with the documented type."""
    return definition["type"] if isinstance(definition["type"], str) else definition["type"][0]


def format_arguments(schema):
    arguments = []
    for name, definition in schema["properties"].items():
        if name not in schema.get("required", []):
            name += "?"
        arguments.append(f"{name}:{get_primary_type(definition)}")
    return " ".join(arguments)


def test_tool_names_and_arguments(repo):
    schemas = read_input_schemas(repo)
    assert {name: format_arguments(schema) for name, schema in schemas.items()} == TOOL_ARGUMENTS
    assert schemas["reject"]["properties"]["by"]["enum"] == ["user", "agent", "test"]
    assert schemas["task"]["properties"]["action"]["enum"] == ["add", "start", "done", "list"]
    assert schemas["save"]["properties"]["scope"]["items"]["enum"] == ["project", "private", "global"]


def test_list_argument_can_be_sent_as_text(repo):
    client = McpClient(repo).initialize()
    client.call_tool("reject", name="Redis", reason="slow", instead='["a", "b"]', related="c", scope="private")
    client.close()
    failure = repo.memory.show("redis")
    assert (failure["alternatives"], failure["related"], failure["scope"]) == (["a", "b"], ["c"], "private")
