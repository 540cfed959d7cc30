package oni.boot;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(description = "Prints the completion script for bash and zsh.")
final class CompletionCommand extends Help implements Callable<Integer> {
    @Override
    public Integer call() {
        return Console.done(AutoComplete.bash("oni_ripper", Main.commandLine()));
    }
}
