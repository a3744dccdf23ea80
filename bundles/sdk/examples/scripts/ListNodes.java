import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.DiscoveryOptions;
import org.madrigal.embedded.Madrigal;
import org.madrigal.topology.Node;
import org.madrigal.wire.Printable;

/** Prints each node's GUID and name: java -cp lib/madrigal-embedded.jar examples/ListNodes.java URI */
public class ListNodes {
    public static void main(String[] arguments) throws Exception {
        try (var madrigal = Madrigal.open(arguments[0])) {
            Discovered fabric = madrigal.discovery()
                    .start(madrigal.port(), DiscoveryOptions.DEFAULT)
                    .result()
                    .join();
            for (Node node : fabric.topology().nodes()) {
                System.out.println(node.guid() + " " + Printable.of(node.name()));
            }
            fabric.problems().forEach(problem -> System.err.println(problem.message()));
        }
    }
}
