package oni.boot;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import oni.link.AdminCommand;
import oni.link.CommandFailure;
import oni.link.Printable;
import oni.link.Reply;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of {@code bin/oni_ripper}. */
public final class Main {
    private static final Set<String> CONFIG_OPTION = Set.of("-c", "--config");
    private static final Set<String> HELP_OPTION = Set.of("-h", "--help");

    private Main() {}

    public static void main(String[] args) {
        // In Turkish, IBM's driver fails on quoted names. With digits other than ASCII's, Felix resolves no bundle.
        Locale.setDefault(Locale.US);
        String[] words = commandFirst(args);
        System.exit(commandLine(words).execute(words));
    }

    /** Lets {@code -c FILE status} and {@code help status} mean what they seem to. */
    static String[] commandFirst(String... args) {
        List<String> words = new ArrayList<>(List.of(args));
        if (args.length > 2 && CONFIG_OPTION.contains(args[0]) && subcommands().containsKey(args[2])) {
            words.add(0, words.remove(2));
        } else if (args.length > 0 && args[0].equals("help")) {
            words.remove(0);
            words.add("--help");
        }
        return words.toArray(String[]::new);
    }

    /** To add a subcommand, add its class here; one that operates a daemon belongs in {@link AdminCommand}. */
    private static Map<String, Supplier<Object>> subcommands() {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("demo", DemoCommand::new);
        commands.put("init", InitCommand::new);
        commands.put("decode", DecodeCommand::new);
        commands.put("simulate", SimulateCommand::new);
        commands.put("ddl", DdlCommand::new);
        commands.put("verify", VerifyCommand::new);
        commands.put("selftest", SelfTestCommand::new);
        commands.put("teardown", TeardownCommand::new);
        commands.put("shell", ShellCommand::new);
        for (AdminCommand command : AdminCommand.values()) {
            commands.put(command.word(), () -> OneShotCommand.spec(command));
        }
        commands.put("completion", CompletionCommand::new);
        commands.put("service", ServiceCommand::new);
        commands.put("control", ControlCommand::new);
        return commands;
    }

    /** Describes only the subcommands that the words may need, since describing all takes longer than most run. */
    static CommandLine commandLine(String... args) {
        List<String> words = List.of(args);
        CommandLine root = new CommandLine(new DaemonCommand());
        Map<String, Supplier<Object>> subcommands = subcommands();
        boolean named = args.length > 0 && subcommands.containsKey(args[0]);
        boolean daemon = !Collections.disjoint(words, CONFIG_OPTION) && Collections.disjoint(words, HELP_OPTION);
        subcommands.forEach((name, command) -> {
            if (words.contains(name) || !(named || daemon)) {
                root.addSubcommand(name, command.get());
            }
        });
        return root.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(120)
                .setParameterExceptionHandler((error, given) -> wrongUsage(error))
                .setExecutionExceptionHandler((error, command, parsed) -> {
                    if (error instanceof CommandFailure failure) {
                        return Console.show(Reply.of(failure));
                    }
                    throw error;
                });
    }

    private static int wrongUsage(ParameterException error) {
        PrintWriter err = error.getCommandLine().getErr();
        err.println("oni_ripper: " + Printable.of(String.valueOf(error.getMessage())));
        UnmatchedArgumentException.printSuggestions(error, err);
        err.println("See: " + error.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        return CommandFailure.USAGE;
    }
}
