import com.google.gson.*;
import java.io.*;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponent;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.*;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.*;
import net.minestom.server.network.NetworkBuffer;
import net.minestom.server.network.packet.client.play.ClientChatMessagePacket;

/** Witness's flat world, for the releases of Minestom that cannot yet write a stack as JSON. */
public class Early {
    final InstanceContainer world = MinecraftServer.getInstanceManager().createInstanceContainer();
    final List<String> said = Collections.synchronizedList(new ArrayList<>());
    final List<String> faults = Collections.synchronizedList(new ArrayList<>());
    Player player;
    int eggs;

    public static void main(String[] args) throws IOException {
        PrintStream replies = System.out;
        System.setOut(System.err);
        MinecraftServer server = MinecraftServer.init();
        Early early = new Early();
        server.start("127.0.0.1", 0);
        BufferedReader calls = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = calls.readLine()) != null; ) {
            JsonObject call = JsonParser.parseString(line).getAsJsonObject();
            replies.println(new Gson().toJson(CompletableFuture
                .supplyAsync(() -> Map.of("result", early.answer(call)), MinecraftServer.getSchedulerManager()::scheduleNextTick)
                .exceptionally(error -> Map.of("error", error.toString())).join()));
        }
        System.exit(0);
    }

    Early() {
        MinecraftServer.getExceptionManager().setExceptionHandler(error -> {
            error.printStackTrace();
            faults.add(error.toString());
        });
        world.setGenerator(unit -> unit.modifier().fillHeight(0, 5, Block.GRASS_BLOCK));
        var events = MinecraftServer.getGlobalEventHandler();
        events.addListener(AsyncPlayerConfigurationEvent.class, event -> {
            event.setSpawningInstance(world);
            player = event.getPlayer();
            player.setRespawnPoint(new Pos(0.5, 5, 0.5));
        });
        events.addListener(PlayerSpawnEvent.class, event -> player.getInventory().setItemStack(0, ItemStack.of(Material.COBBLESTONE, 3)));
        events.addListener(PlayerPacketEvent.class, event -> {
            if (event.getPacket() instanceof ClientChatMessagePacket chat) said.add(chat.message());
        });
    }

    Object answer(JsonObject call) {
        return switch (call.get("method").getAsString()) {
            case "port" -> MinecraftServer.getServer().getPort();
            case "block" -> {
                JsonObject at = call.getAsJsonObject("args");
                yield world.getBlock(at.get("x").getAsInt(), at.get("y").getAsInt(), at.get("z").getAsInt()).name().replace("minecraft:", "");
            }
            case "state" -> {
                Pos at = player.getPosition();
                yield Map.of("faults", faults, "said", said, "pos", Map.of("x", at.x(), "y", at.y(), "z", at.z()));
            }
            case "components" -> ItemComponent.values().stream().filter(DataComponent::isSynced).map(DataComponent::name).sorted().toList();
            case "show" -> show(call.get("args").getAsString());
            default -> throw new IllegalArgumentException("no such method");
        };
    }

    /** Sends the player sticks with some of the values that items have by default for a component, and then one more egg. */
    @SuppressWarnings("unchecked")
    int show(String name) {
        var component = (DataComponent<Object>) ItemComponent.values().stream().filter(c -> c.name().equals(name)).findFirst().orElseThrow();
        List<ItemStack> sticks = Material.values().stream()
            .sorted(Comparator.comparing(Material::name)).filter(material -> material.prototype().has(component))
            .map(material -> ItemStack.of(Material.STICK).with(component, material.prototype().get(component)))
            .distinct().filter(stick -> !unwritable(stick)).limit(20).toList();
        sticks.forEach(stick -> player.getInventory().setItemStack(9, stick));
        player.getInventory().setItemStack(9, ItemStack.of(Material.EGG, ++eggs));
        return eggs;
    }

    static boolean unwritable(ItemStack stack) {
        try {
            NetworkBuffer.makeArray(ItemStack.NETWORK_TYPE, stack, MinecraftServer.process());
            return false;
        } catch (UnsupportedOperationException unfinished) {
            return true;
        }
    }
}
