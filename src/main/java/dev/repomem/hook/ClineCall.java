package dev.repomem.hook;

import java.util.ArrayList;
import java.util.List;

/**
 * One of Cline's tool calls. Each parameter is text, so a list arrives as encoded JSON; and Cline takes several shapes
 * for each, which reach a hook as the model wrote them.
 */
final class ClineCall {
    private final String name;
    private final Input parameters;

    ClineCall(Input call) {
        name = call.text("toolName");
        parameters = call.get("parameters");
    }

    String tool() {
        return name.equals("use_mcp_tool") ? parameters.text("tool_name") : name;
    }

    List<String> commands() {
        List<String> commands = new ArrayList<>();
        if (name.equals("run_commands") || name.equals("execute_command")) {
            for (Input item : listOrCall("commands")) {
                StringBuilder command = new StringBuilder(item.text()).append(item.text("command", "cmd"));
                for (Input argument : item.get("args").decoded().items()) {
                    command.append(" '")
                            .append(argument.text().replace("'", "'\\''"))
                            .append('\'');
                }
                commands.add(command.toString());
            }
        }
        return commands;
    }

    List<String> edited() {
        return switch (name) {
            case "editor", "write_to_file", "replace_in_file" -> List.of(parameters.text("path", "absolutePath"));
            case "apply_patch" -> NamedFiles.inPatch(parameters.text("input"));
            default -> List.of();
        };
    }

    List<String> read() {
        List<String> files = new ArrayList<>();
        if (name.equals("read_files") || name.equals("read_file")) {
            for (Input item : listOrCall("files", "file_paths", "paths")) {
                files.add(item.text() + item.text("path", "file_path", "filePath"));
            }
        }
        return files;
    }

    /** Returns the items of the first of these lists that is given, or else the call as its own one item. */
    private List<Input> listOrCall(String... names) {
        for (String list : names) {
            List<Input> items = parameters.get(list).decoded().items();
            if (!items.isEmpty()) {
                return items;
            }
        }
        return List.of(parameters);
    }
}
