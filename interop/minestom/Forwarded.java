import com.google.gson.*;
import java.io.*;
import java.net.InetSocketAddress;
import java.util.*;
import net.minestom.server.*;
import net.minestom.server.command.builder.Command;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.block.Block;

/** A Minestom server on loopback that wants Velocity's modern forwarding. It answers lines of JSON as peer.mjs does. */
public class Forwarded {
    public static void main(String[] args) throws IOException {
        PrintStream replies = System.out;
        System.setOut(System.err);
        MinecraftServer server = MinecraftServer.init(new Auth.Velocity(System.getProperty("secret")));
        InstanceContainer world = MinecraftServer.getInstanceManager().createInstanceContainer();
        world.setGenerator(unit -> unit.modifier().fillHeight(0, 5, Block.STONE));
        MinecraftServer.getCommandManager().register(new Command("own"));
        MinecraftServer.getGlobalEventHandler().addListener(AsyncPlayerConfigurationEvent.class, event -> {
            event.setSpawningInstance(world);
            event.getPlayer().setRespawnPoint(new Pos(0.5, 5, 0.5));
        });
        server.start("127.0.0.1", 0);
        BufferedReader calls = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = calls.readLine()) != null; ) {
            Object result = JsonParser.parseString(line).getAsJsonObject().get("method").getAsString().equals("port")
                ? MinecraftServer.getServer().getPort()
                : MinecraftServer.getConnectionManager().getOnlinePlayers().stream().map(Forwarded::describe).toList();
            replies.println(new Gson().toJson(Map.of("result", result)));
        }
        System.exit(0);
    }

    static String describe(Player player) {
        var from = (InetSocketAddress) player.getPlayerConnection().getRemoteAddress();
        return "%s %s %s %s".formatted(player.getUsername(), player.getUuid(), from.getAddress().getHostAddress(), player.getSkin().textures());
    }
}
