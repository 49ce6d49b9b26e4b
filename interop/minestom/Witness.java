import com.google.gson.*;
import java.io.*;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import net.minestom.server.MinecraftServer;
import net.minestom.server.codec.Transcoder;
import net.minestom.server.component.DataComponent;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.*;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.event.item.ItemDropEvent;
import net.minestom.server.event.player.*;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.block.Block;
import net.minestom.server.inventory.*;
import net.minestom.server.item.*;
import net.minestom.server.network.packet.client.play.ClientClickWindowPacket;
import net.minestom.server.registry.RegistryTranscoder;
import net.minestom.server.utils.inventory.PlayerInventoryUtils;

/**
 * A Minestom server on loopback, with a flat world and a chest at 2 5 0. It answers lines of JSON as
 * peer.mjs does. Stacks are in the game's own JSON, and the player's slots are numbered as in their window.
 */
public class Witness {
    final Gson gson = new Gson();
    final InstanceContainer world = MinecraftServer.getInstanceManager().createInstanceContainer();
    final Transcoder<JsonElement> json = new RegistryTranscoder<>(Transcoder.JSON, MinecraftServer.process());
    final Inventory chest = new Inventory(InventoryType.CHEST_3_ROW, "Chest");
    final List<JsonElement> dropped = new ArrayList<>();
    final List<String> said = new ArrayList<>();
    final List<String> mispredicted = new ArrayList<>();
    final List<String> faults = Collections.synchronizedList(new ArrayList<>());
    Player player;
    ClientClickWindowPacket lastClick;
    boolean locked;

    public static void main(String[] args) throws IOException {
        PrintStream replies = System.out;
        System.setOut(System.err);
        MinecraftServer server = MinecraftServer.init();
        Witness witness = new Witness();
        server.start("127.0.0.1", 0);
        BufferedReader calls = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = calls.readLine()) != null; ) {
            JsonObject call = JsonParser.parseString(line).getAsJsonObject();
            replies.println(CompletableFuture.supplyAsync(() -> witness.answer(call), MinecraftServer.getSchedulerManager())
                .exceptionally(error -> witness.gson.toJson(Map.of("error", error.toString()))).join());
        }
        System.exit(0);
    }

    Witness() {
        MinecraftServer.getExceptionManager().setExceptionHandler(error -> {
            error.printStackTrace();
            faults.add(error.toString());
        });
        world.setGenerator(unit -> unit.modifier().fillHeight(0, 5, Block.GRASS_BLOCK));
        world.setBlock(2, 5, 0, Block.CHEST);
        var events = MinecraftServer.getGlobalEventHandler();
        events.addListener(AsyncPlayerConfigurationEvent.class, event -> {
            event.setSpawningInstance(world);
            player = event.getPlayer();
            player.setRespawnPoint(new Pos(0.5, 5, 0.5));
        });
        events.addListener(PlayerBlockInteractEvent.class, event -> {
            if (event.getBlock().compare(Block.CHEST)) {
                event.setBlockingItemUse(true);
                player.openInventory(chest);
            }
        });
        events.addListener(InventoryPreClickEvent.class, event -> event.setCancelled(locked));
        events.addListener(ItemDropEvent.class, event -> dropped.add(write(event.getItemStack())));
        events.addListener(PlayerChatEvent.class, event -> said.add(event.getRawMessage()));
        events.addListener(PlayerPacketEvent.class, event -> {
            // The event comes before its packet is handled, so a click is judged at the next one.
            if (event.getPacket() instanceof ClientClickWindowPacket click) {
                judge(lastClick);
                lastClick = click.slot() == -1 ? null : click;
            }
        });
    }

    /** Compares what a click claimed, which is hashes, with what came of it. */
    void judge(ClientClickWindowPacket click) {
        if (click == null) return;
        click.changedSlots().forEach((slot, claim) -> judge(claim, stackAt(click.windowId(), slot), click));
        judge(click.clickedItem(), player.getInventory().getCursorItem(), click);
    }

    void judge(ItemStack.Hash claim, ItemStack truth, ClientClickWindowPacket click) {
        if (!ItemStack.Hash.of(truth).equals(claim)) {
            mispredicted.add("%s on slot %d left %s".formatted(click.clickType(), click.slot(), write(truth)));
        }
    }

    ItemStack stackAt(int window, int slot) {
        if (window == 0) return player.getInventory().getItemStack(own(slot));
        return slot < chest.getSize() ? chest.getItemStack(slot) : stackAt(0, slot - chest.getSize() + 9);
    }

    static int own(int slot) {
        return PlayerInventoryUtils.convertWindow0SlotToMinestomSlot(slot);
    }

    String answer(JsonObject call) {
        JsonElement args = call.get("args");
        Object result = true;
        switch (call.get("method").getAsString()) {
            case "port" -> result = MinecraftServer.getServer().getPort();
            case "state" -> result = state();
            case "samples" -> result = samples();
            case "block" -> result = block(args.getAsJsonObject());
            case "reset" -> reset(args.getAsJsonObject());
            default -> throw new IllegalArgumentException("no such method");
        }
        return gson.toJson(Map.of("result", result));
    }

    String block(JsonObject at) {
        return world.getBlock(at.get("x").getAsInt(), at.get("y").getAsInt(), at.get("z").getAsInt()).key().value();
    }

    void reset(JsonObject setup) {
        locked = setup.get("locked").getAsBoolean();
        player.setGameMode(setup.get("creative").getAsBoolean() ? GameMode.CREATIVE : GameMode.SURVIVAL);
        player.getInventory().clear();
        chest.clear();
        dropped.clear();
        mispredicted.clear();
        stacks(setup.get("inventory")).forEach((slot, stack) -> player.getInventory().setItemStack(own(slot), stack));
        stacks(setup.get("chest")).forEach(chest::setItemStack);
    }

    Map<Integer, ItemStack> stacks(JsonElement bySlot) {
        Map<Integer, ItemStack> stacks = new TreeMap<>();
        if (bySlot.isJsonNull()) return stacks;
        bySlot.getAsJsonObject().asMap().forEach((slot, stack) ->
            stacks.put(Integer.valueOf(slot), ItemStack.CODEC.decode(json, stack).orElseThrow(stack.toString())));
        return stacks;
    }

    JsonElement write(ItemStack stack) {
        return stack.isAir() ? JsonNull.INSTANCE : ItemStack.CODEC.encode(json, stack).orElseThrow();
    }

    Map<String, Object> state() {
        List<JsonElement> inventory = new ArrayList<>();
        for (int slot = 0; slot < PlayerInventory.INVENTORY_SIZE; slot++) inventory.add(write(stackAt(0, slot)));
        Pos at = player.getPosition();
        return Map.of(
            "inventory", inventory,
            "chest", Arrays.stream(chest.getItemStacks()).map(this::write).toList(),
            "cursor", write(player.getInventory().getCursorItem()),
            "selected", player.getHeldSlot(),
            "open", player.getOpenInventory() != null,
            "dropped", dropped,
            "mispredicted", mispredicted,
            "faults", faults,
            "said", said,
            "pos", Map.of("x", at.x(), "y", at.y(), "z", at.z()));
    }

    /** Returns sticks that carry, between them, a few values of each component that any item has by default. */
    List<JsonElement> samples() {
        Map<String, Set<JsonElement>> samples = new TreeMap<>();
        for (Material material : Material.values().stream().sorted(Comparator.comparing(Material::name)).toList()) {
            for (DataComponent.Value value : material.prototype().entrySet()) {
                if (!value.component().isSynced()) continue; // Minestom cannot send these
                @SuppressWarnings("unchecked")
                ItemStack stack = ItemStack.of(Material.STICK).with((DataComponent<Object>) value.component(), value.value());
                Set<JsonElement> found = samples.computeIfAbsent(value.component().name(), name -> new LinkedHashSet<>());
                if (found.size() < 4 && !stack.equals(ItemStack.of(Material.STICK))) found.add(write(stack));
            }
        }
        return samples.values().stream().flatMap(Set::stream).toList();
    }
}
