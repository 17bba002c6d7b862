package contrail.importers.dump;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes threads in each layout. Their ids count from 1, in the order of the list. */
enum WrittenAs {
    HOTSPOT("""
            "{name}" #{id} [10{id}] prio=5 os_prio=0 cpu=1.00ms elapsed=9.00s tid=0x7f{id} nid=10{id} runnable  [0x7e{id}]
               java.lang.Thread.State: {state}
            {frames}
            ?\t- waiting to lock <0x{owner}> (a shop.Till)
            \t- locked <0x{id}> (a shop.Till)
            """),
    HOTSPOT_5("""
            ?"{name}" prio=1 tid=0x08{id} nid=0x1{id} waiting for monitor entry [0xb1000..0xb2000]
            !"{name}" prio=1 tid=0x08{id} nid=0x1{id} runnable [0xb1000..0xb2000]
            {frames}
            ?\t- waiting to lock <0x{owner}> (a shop.Till)
            \t- locked <0x{id}> (a shop.Till)
            """),
    THREAD_INFO("""
            ?"{name}" daemon prio=5 Id={id} BLOCKED on shop.Till@{owner} owned by "{ownerName}" Id={owner}
            !"{name}" daemon prio=5 Id={id} RUNNABLE
            {frames}
            ?\t-  blocked on shop.Till@{owner}
            \t-  locked shop.Till@{id}
            """),
    OPENJ9_JSTACK("""
            ?"{name}" prio=5 Id={id} BLOCKED on shop.Till@{owner} owned by "{ownerName}" Id={owner}
            !"{name}" prio=5 Id={id} RUNNABLE
            {frames}
            \t- locked shop.Till@{id}
            """),
    VISUALVM("""
            "{name}" - Thread t@{id}
               java.lang.Thread.State: {state}
            {frames}
            ?\t- waiting to lock <{owner}> (a shop.Till) owned by "{ownerName}" t@{owner}
            \t- locked <{id}> (a shop.Till)

               Locked ownable synchronizers:
            \t- None
            """),
    INTELLIJ("""
            "{name}" prio=0 tid=0x0 nid=0x0 runnable
                 java.lang.Thread.State: {state}
            ? on shop.Till@{owner} owned by "{ownerName}" Id={owner}
            !
            {frames}
            """),
    THREAD_FILE("""
            #{id} "{name}" virtual {state} 2026-03-02T14:03:10.5Z
            {frames}
            ?    - waiting to lock <shop.Till@{owner}>
                - locked <shop.Till@{id}>
            """),
    JAVACORE("""
            ?3XMTHREADINFO      "{name}" J9VMThread:0x{id}00, omrthread_t:0x1, java/lang/Thread:0x2, state:B, prio=5
            !3XMTHREADINFO      "{name}" J9VMThread:0x{id}00, omrthread_t:0x1, java/lang/Thread:0x2, state:R, prio=5
            3XMJAVALTHREAD            (java/lang/Thread getId:0x{id}, isDaemon:false)
            ?3XMTHREADBLOCK     Blocked on: shop/Till@0x{owner} Owned by: "{ownerName}" (J9VMThread:0x{owner}00, java/lang/Thread:0x2)
            {frames}
            NULL
            """),
    THREAD_FILE_JSON("""
            {"tid": "{id}", "name": {name}, "state": "{state}",
            ?"blockedOn": "shop.Till@{owner}",
            "stack": [{frames}], "monitorsOwned": [{"depth": 0, "locks": ["shop.Till@{id}"]}]}
            """),
    ACTUATOR_JSON("""
            {"threadName":{name},"threadId":{id},"threadState":"{state}",
            ?"lockName":"shop.Till@{owner}","lockOwnerId":{owner},"lockOwnerName":{ownerName},
            !"lockName":null,"lockOwnerId":-1,"lockOwnerName":null,
            "stackTrace":[{frames}],"lockedMonitors":[],"lockedSynchronizers":[]}
            """);

    /** A line that starts with "?" is only for a blocked thread, and one with "!" only for the others. */
    private final String template;

    WrittenAs(String template) {
        this.template = template;
    }

    String text(List<Scripted> threads) {
        List<String> texts =
                threads.stream().map(thread -> text(thread, threads)).toList();
        return switch (this) {
            case THREAD_FILE_JSON ->
                "{\"threadDump\": {\"processId\": \"7\", \"threadContainers\": [{\"threads\": [\n"
                        + String.join(",", texts) + "]}]}}\n";
            case ACTUATOR_JSON -> "{\"threads\":[" + String.join(",", texts).replace("\n", "") + "]}";
            default -> String.join("\n", texts);
        };
    }

    private String text(Scripted thread, List<Scripted> threads) {
        String ownerName = thread.isBlocked() ? threads.get(thread.owner() - 1).name() : "";
        return template.replaceAll(thread.isBlocked() ? "(?m)^!.*\n|^\\?" : "(?m)^\\?.*\n|^!", "")
                .replace("{id}", String.valueOf(thread.id()))
                .replace("{owner}", String.valueOf(thread.owner()))
                .replace("{state}", thread.state())
                .replace("{frames}", frames(thread))
                .replace("{ownerName}", name(ownerName))
                .replace("{name}", name(thread.name()));
    }

    private String name(String name) {
        return isJson() ? TextNode.valueOf(name).toString() : name;
    }

    private String frames(Scripted thread) {
        return IntStream.range(0, thread.methods().size())
                .mapToObj(depth -> frame(thread, depth))
                .collect(Collectors.joining(isJson() ? "," : "\n"));
    }

    private String frame(Scripted thread, int depth) {
        String frame = thread.frames().get(depth);
        return switch (this) {
            case JAVACORE -> "4XESTACKTRACE                at " + frame.replace("shop.", "shop/");
            case THREAD_FILE_JSON -> "\"" + frame + "\"";
            case ACTUATOR_JSON ->
                "{\"className\":\"shop.Till\",\"methodName\":\"%s\",\"lineNumber\":%d}"
                        .formatted(thread.methods().get(depth), depth + 1);
            case THREAD_INFO, OPENJ9_JSTACK, INTELLIJ -> "\tat app//" + frame;
            default -> "\tat " + frame;
        };
    }

    private boolean isJson() {
        return this == THREAD_FILE_JSON || this == ACTUATOR_JSON;
    }
}
